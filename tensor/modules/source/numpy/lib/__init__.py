"""Helpers outside NumPy's main namespace."""
