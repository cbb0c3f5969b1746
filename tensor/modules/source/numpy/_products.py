"""Products that are made of broadcasts."""

from __future__ import annotations

import numpy as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["convolve", "cross", "kron", "outer", "polyval", "vdot"]


def outer(a: Any, b: Any, out: np.ndarray | None = None) -> np.ndarray:
    return np.multiply(np.ravel(a)[:, None], np.ravel(b)[None, :], out)


def vdot(a: Any, b: Any, /) -> np.generic:
    return np.dot(np.ravel(a), np.reshape(np.asarray(b), np.size(a)))


def kron(a: Any, b: Any) -> np.ndarray:
    rank = max(np.ndim(a), np.ndim(b))
    blocks, cells = np.array(a, ndmin=rank), np.array(b, ndmin=rank)
    product = blocks[(slice(None), None) * rank] * cells[(None, slice(None)) * rank]
    return product.reshape([m * n for m, n in zip(blocks.shape, cells.shape, strict=True)])


def cross(a: Any, b: Any, *, axis: int = -1) -> np.ndarray:
    left, right = np.moveaxis(a, axis, -1), np.moveaxis(b, axis, -1)
    if left.shape[-1] != 3 or right.shape[-1] != 3:
        raise ValueError(
            "Both input arrays must be (arrays of) 3-dimensional vectors, but they are "
            f"{left.shape[-1]} and {right.shape[-1]} dimensional instead."
        )
    np.broadcast_shapes(left.shape[:-1], right.shape[:-1])
    ahead, behind = [1, 2, 0], [2, 0, 1]
    result = left.take(ahead, -1) * right.take(behind, -1)
    result -= left.take(behind, -1) * right.take(ahead, -1)
    return np.moveaxis(result, -1, axis)


def convolve(a: Any, v: Any, mode: str = "full") -> np.ndarray:
    signal, kernel = sorted(np.atleast_1d(a, v), key=len, reverse=True)
    if signal.ndim > 1 or kernel.ndim > 1:
        raise ValueError("object too deep for desired array")
    if kernel.size == 0:
        raise ValueError(f"{'v' if np.size(a) else 'a'} cannot be empty")
    width = kernel.size
    margins = {"full": width - 1, "same": (width // 2, (width - 1) // 2), "valid": 0}
    if mode not in margins:
        raise ValueError(f"mode must be one of 'valid', 'same', or 'full' (got {mode!r})")
    padded = np.pad(signal, margins[mode])
    return np.lib.stride_tricks.sliding_window_view(padded, width) @ kernel[::-1]


def polyval(p: Any, x: Any) -> np.ndarray:
    points = np.asarray(x)
    total = np.zeros_like(points)
    for coefficient in np.asarray(p):
        total = total * points + coefficient
    return total
