"""The project folder on disk: SQLite, arrays, runs and background jobs."""
