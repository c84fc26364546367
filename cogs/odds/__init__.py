"""The answers to `/odds`. They are worked out and drawn in the worker process."""
