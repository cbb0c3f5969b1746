"""NumPy's array interface over the same storage as tensors."""

__version__ = "2.5.4"
