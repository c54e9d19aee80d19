"""The full-screen table and drills."""
