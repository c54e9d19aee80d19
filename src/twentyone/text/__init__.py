"""Errors, numbers as people type them, and reading and writing a file. It knows no blackjack."""
