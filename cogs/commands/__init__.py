"""The slash commands, grouped by subject, each with the buttons that belong to it."""
