"""Norms, and what Gaussian elimination gives."""

from __future__ import annotations

from _native import not_supported

import numpy as np
from numpy._axes import checked_axis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["LinAlgError", "det", "inv", "matrix_power", "norm", "solve"]


class LinAlgError(ValueError):
    __module__ = "numpy.linalg"


def _floats(x: Any) -> np.ndarray:
    array = np.asarray(x)
    return array if array.dtype.kind == "f" else array.astype(float)


def _vector_norm(array: np.ndarray, order: Any, axis: Any) -> np.ndarray:
    if isinstance(order, str):
        raise ValueError(f"Invalid norm order '{order}' for vectors")
    if order is None or order == 2:
        return np.sqrt((array * array).sum(axis, keepdims=True))
    if order == np.inf:
        return abs(array).max(axis, keepdims=True, initial=0)
    if order == -np.inf:
        return abs(array).min(axis, keepdims=True)
    if order == 0:
        return (array != 0).sum(axis, array.dtype, keepdims=True)
    return (abs(array) ** order).sum(axis, keepdims=True) ** (1 / order)


def _matrix_norm(array: np.ndarray, order: Any, rows: int, columns: int) -> np.ndarray:
    if rows == columns:
        raise ValueError("Duplicate axes given.")
    if order in (None, "fro", "f"):
        return _vector_norm(array, 2, (rows, columns))
    if order in (2, -2, "nuc"):
        not_supported(f"numpy.linalg.norm(ord={order!r}) of a matrix")
    if order not in (1, -1, np.inf, -np.inf):
        raise ValueError("Invalid norm order for matrices.")
    summed, compared = (rows, columns) if abs(order) == 1 else (columns, rows)
    return _vector_norm(_vector_norm(array, 1, summed), order * np.inf, compared)


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> np.ndarray:
    array = _floats(x)
    if axis is None and ord is None:
        cells = array.ravel("K")
        length = np.sqrt(cells.dot(cells))
        return length.reshape((1,) * array.ndim) if keepdims else length
    named = range(array.ndim) if axis is None else axis if isinstance(axis, tuple) else [axis]
    axes = tuple(checked_axis(one, array.ndim) for one in named)
    if len(axes) not in (1, 2):
        raise ValueError("Improper number of dimensions to norm.")
    result = _vector_norm(array, ord, axes) if len(axes) == 1 else _matrix_norm(array, ord, *axes)
    if keepdims:
        return result
    return result.reshape([size for one, size in enumerate(result.shape) if one not in axes])[()]


def _square(a: Any) -> np.ndarray:
    array = np.asarray(a)
    if array.ndim < 2:
        raise LinAlgError(
            f"{array.ndim}-dimensional array given. Array must be at least two-dimensional"
        )
    if array.shape[-1] != array.shape[-2]:
        raise LinAlgError("Last 2 dimensions of the array must be square")
    return array


def _result_dtype(*arrays: np.ndarray) -> Any:
    if any(array.dtype == np.float16 for array in arrays):
        raise TypeError("array type float16 is unsupported in linalg")
    return np.float32 if all(array.dtype == np.float32 for array in arrays) else np.float64


def _eliminate(rows: np.ndarray) -> int:
    """Makes `rows` upper triangular, and returns the sign of the row swaps, or 0 if singular."""
    sign = 1
    for step in range(len(rows)):
        pivot = step + abs(rows[step:, step]).argmax()
        if rows[pivot, step] == 0:
            return 0
        if pivot != step:
            rows[[step, pivot]] = rows[[pivot, step]]
            sign = -sign
        rows[step + 1 :] -= rows[step + 1 :, step, None] * (1 / rows[step, step]) * rows[step]
    return sign


def det(a: Any) -> np.ndarray:
    array = _square(a)
    result = np.zeros(array.shape[:-2], _result_dtype(array))
    for index in np.ndindex(result.shape):
        rows = array[index].astype(float)
        if sign := _eliminate(rows):
            # Through logarithms, as NumPy does: the reason for its famous -2.0000000000000004.
            pivots = rows.diagonal()
            result[index] = sign * np.sign(pivots).prod() * np.exp(np.log(abs(pivots)).sum())
    return result[()]


def _solve_one(matrix: np.ndarray, targets: np.ndarray) -> np.ndarray:
    size = len(matrix)
    rows = np.hstack((matrix, targets), dtype=float)
    if not _eliminate(rows):
        raise LinAlgError("Singular matrix")
    solution = rows[:, size:]
    for step in reversed(range(size)):
        solution[step] *= 1 / rows[step, step]
        solution[:step] -= rows[:step, step, None] * solution[step]
    return solution


def solve(a: Any, b: Any) -> np.ndarray:
    matrices, targets = _square(a), np.asarray(b)
    columns = targets[:, None] if targets.ndim == 1 else targets
    if columns.shape[-2] != matrices.shape[-1]:
        name, side = ("solve1", "(m)") if targets.ndim == 1 else ("solve", "(m,n)")
        raise ValueError(
            f"{name}: Input operand 1 has a mismatch in its core dimension 0, with gufunc "
            f"signature (m,m),{side}->{side} (size {columns.shape[-2]} is different from "
            f"{matrices.shape[-1]})"
        )
    batch = np.broadcast_shapes(matrices.shape[:-2], columns.shape[:-2])
    result = np.empty(batch + columns.shape[-2:], _result_dtype(matrices, targets))
    matrices = np.broadcast_to(matrices, batch + matrices.shape[-2:])
    columns = np.broadcast_to(columns, result.shape)
    for index in np.ndindex(batch):
        result[index] = _solve_one(matrices[index], columns[index])
    return result[..., 0].copy() if targets.ndim == 1 else result


def inv(a: Any) -> np.ndarray:
    array = _square(a)
    return solve(array, np.eye(array.shape[-1], dtype=array.dtype))


def matrix_power(a: Any, n: int) -> np.ndarray:
    base = _square(a)
    if not hasattr(n, "__index__"):
        raise TypeError("exponent must be an integer")
    if n < 0:
        return matrix_power(inv(base), -n)
    if n == 0:
        return np.broadcast_to(np.eye(base.shape[-1], dtype=base.dtype), base.shape).copy()
    if n == 1:
        return base
    even_part = matrix_power(base @ base, n // 2)
    return even_part @ base if n % 2 else even_part
