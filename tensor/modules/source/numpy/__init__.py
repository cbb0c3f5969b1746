"""NumPy's array interface over the same storage as tensors.

The core is native. The modules beside this one add the composite functions on first use.
"""

__version__ = "2.5.4"

newaxis = None
inf = float("inf")
nan = float("nan")
pi = 3.141592653589793
e = 2.718281828459045
euler_gamma = 0.5772156649015329


class _PublicNames:
    """Only `from numpy import *` needs every function at once."""

    def __iter__(self) -> object:
        import numpy

        numpy._load_composites(numpy)
        return iter(
            [name for name in vars(numpy) if not name.startswith("_")] + ["linalg", "random"]
        )


__all__ = _PublicNames()  # type: ignore[misc]
