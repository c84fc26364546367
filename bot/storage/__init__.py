"""SQLite. No other package writes SQL."""
