"""The library calls: texts in, frozen results out."""
