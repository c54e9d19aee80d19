"""The saved record of play, its migrations, and statistics from it."""
