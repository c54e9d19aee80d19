"""Pricing decisions, choosing drills, and the saved record."""
