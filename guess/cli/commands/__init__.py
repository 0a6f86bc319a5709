"""The commands that are not games: stats, compare and web."""
