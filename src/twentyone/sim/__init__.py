"""The simulator: tables built from the rules, a compiled kernel, and statistics."""
