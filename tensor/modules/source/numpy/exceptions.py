"""The exception classes that NumPy adds."""

from __future__ import annotations


class AxisError(ValueError, IndexError):
    def __init__(self, axis: int | str, ndim: int | None = None, msg_prefix: str | None = None):
        message = axis
        if ndim is not None:
            message = f"axis {axis} is out of bounds for array of dimension {ndim}"
        super().__init__(message if msg_prefix is None else f"{msg_prefix}: {message}")
        self.axis = None if ndim is None else axis
        self.ndim = ndim


class UFuncTypeError(TypeError):
    __module__ = "numpy._core._exceptions"


class VisibleDeprecationWarning(UserWarning):
    pass
