"""The readers and writers of charts and indices."""
