"""Arrays made of positions, and ways to walk them."""

from __future__ import annotations

import itertools
import math
import operator

import numpy as np
from numpy._axes import checked_axis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__all__ = """
    apply_along_axis argwhere diag diag_indices diagflat fill_diagonal flatiter flatnonzero
    fromfunction fromiter indices ix_ logspace meshgrid ndenumerate ndindex ravel_multi_index tri
    tril tril_indices triu triu_indices unravel_index vectorize
""".split()  # noqa: SIM905


def _on_own_axis(vector: np.ndarray, axis: int, rank: int) -> np.ndarray:
    return vector.reshape((1,) * axis + (vector.size,) + (1,) * (rank - axis - 1))


def ix_(*args: Any) -> tuple[Any, ...]:
    grids = []
    for axis, positions in enumerate(args):
        vector = np.asarray(positions) if np.size(positions) else np.zeros(0, int)
        if vector.ndim != 1:
            raise ValueError("Cross index must be 1 dimensional")
        chosen = vector.nonzero()[0] if vector.dtype == bool else vector
        grids.append(_on_own_axis(chosen, axis, len(args)))
    return tuple(grids)


def indices(
    dimensions: Any, dtype: Any = int, sparse: bool = False
) -> np.ndarray | tuple[Any, ...]:
    shape = tuple(dimensions)
    grids = tuple(
        _on_own_axis(np.arange(size, dtype=dtype), axis, len(shape))
        for axis, size in enumerate(shape)
    )
    if sparse:
        return grids
    result = np.empty((len(shape), *shape), dtype)
    for axis, grid in enumerate(grids):
        result[axis] = grid
    return result


def meshgrid(
    *xi: Any, copy: bool = True, sparse: bool = False, indexing: str = "xy"
) -> tuple[Any, ...]:
    if indexing not in ("xy", "ij"):
        raise ValueError("Valid values for `indexing` are 'xy' and 'ij'.")
    axes = list(range(len(xi)))
    if indexing == "xy":
        axes[:2] = axes[:2][::-1]
    grids = [_on_own_axis(np.asarray(x), axis, len(xi)) for x, axis in zip(xi, axes, strict=True)]
    if not sparse:
        grids = np.broadcast_arrays(*grids)
    return tuple(grid.copy() if copy else grid for grid in grids)


def fromfunction(
    function: Callable[..., Any], shape: Any, *, dtype: Any = float, **kwargs: Any
) -> Any:
    return function(*indices(shape, dtype), **kwargs)


def fromiter(iter: Any, dtype: Any, count: int = -1) -> np.ndarray:
    items = list(iter if count < 0 else itertools.islice(iter, count))
    if len(items) < count:
        raise ValueError(
            f"iterator too short: Expected {count} but iterator had only {len(items)} items."
        )
    return np.array(items, dtype)


def logspace(
    start: float,
    stop: float,
    num: int = 50,
    endpoint: bool = True,
    base: float = 10.0,
    dtype: Any = None,
) -> np.ndarray:
    return np.asarray(np.power(base, np.linspace(start, stop, num, endpoint)), dtype)


def tri(N: int, M: int | None = None, k: int = 0, dtype: Any = float) -> np.ndarray:
    rows, columns = indices((N, N if M is None else M), sparse=True)
    return (columns - operator.index(k) <= rows).astype(dtype)


def _on_or_below(array: np.ndarray, diagonal: int) -> np.ndarray:
    """A vector counts as the square matrix that repeats it."""
    sizes = array.shape[-2:]
    if not sizes:
        raise TypeError("tri() missing 1 required positional argument: 'N'")
    return tri(sizes[0], sizes[-1], diagonal, bool)


def tril(m: Any, k: int = 0) -> np.ndarray:
    array = np.asarray(m)
    return np.where(_on_or_below(array, k), array, array.dtype.type(0))


def triu(m: Any, k: int = 0) -> np.ndarray:
    array = np.asarray(m)
    return np.where(_on_or_below(array, k - 1), array.dtype.type(0), array)


def tril_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Any, ...]:
    return tuple(positions.copy() for positions in tri(n, m, k, bool).nonzero())


def triu_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Any, ...]:
    return tuple(positions.copy() for positions in (~tri(n, m, k - 1, bool)).nonzero())


def diag(v: Any, k: int = 0) -> np.ndarray:
    array = np.asarray(v)
    if array.ndim == 2:
        return array.diagonal(k)
    if array.ndim != 1:
        raise ValueError("Input must be 1- or 2-d.")
    result = np.zeros((array.size + abs(k),) * 2, array.dtype)
    steps = np.arange(array.size)
    result[steps + max(-k, 0), steps + max(k, 0)] = array
    return result


def diagflat(v: Any, k: int = 0) -> np.ndarray:
    return diag(np.ravel(v), k)


def diag_indices(n: int, ndim: int = 2) -> tuple[Any, ...]:
    return (np.arange(n),) * ndim


def fill_diagonal(a: np.ndarray, val: Any) -> None:
    if a.ndim < 2:
        raise ValueError("array must be at least 2-d")
    if a.ndim > 2 and len(set(a.shape)) > 1:
        raise ValueError("All dimensions of input must be of equal length")
    a[diag_indices(min(a.shape), a.ndim)] = np.resize(val, min(a.shape))


def argwhere(a: Any) -> np.ndarray:
    if np.ndim(a) == 0:
        return argwhere(np.ravel(a))[:, :0]
    return np.array(np.nonzero(a)).T


def flatnonzero(a: Any) -> np.ndarray:
    return np.ravel(a).nonzero()[0]


def _fastest_first(rank: int, order: str) -> range:
    if order not in ("C", "F"):
        raise ValueError("only 'C' or 'F' order is permitted")
    return range(rank) if order == "F" else range(rank - 1, -1, -1)


def _integers(values: Any) -> np.ndarray:
    array = np.asarray(values)
    if array.dtype.kind == "f":
        raise TypeError("only int indices permitted")
    return array.astype(int)


def unravel_index(indices: Any, shape: Any, order: str = "C") -> tuple[Any, ...]:
    rest, sizes = _integers(indices), np.ravel(shape).tolist()
    total = math.prod(sizes)
    outside = rest[(rest < 0) | (rest >= total)]
    if outside.size:
        raise ValueError(f"index {outside[0]} is out of bounds for array with size {total}")
    positions = [None] * len(sizes)
    for axis in _fastest_first(len(sizes), order):
        rest, positions[axis] = divmod(rest, sizes[axis])
    return tuple(positions)


def ravel_multi_index(multi_index: Any, dims: Any, *, order: str = "C") -> np.ndarray:
    if len(multi_index) != len(dims):
        raise ValueError(f"parameter multi_index must be a sequence of length {len(dims)}")
    flat, stride = 0, 1
    for axis in _fastest_first(len(dims), order):
        positions = _integers(multi_index[axis])
        if ((positions < 0) | (positions >= dims[axis])).any():
            raise ValueError("invalid entry in coordinates array")
        flat = flat + positions * stride
        stride *= dims[axis]
    return flat


def ndindex(*shape: Any) -> Iterator[tuple[int, ...]]:
    sizes = shape[0] if len(shape) == 1 and isinstance(shape[0], tuple) else shape
    return itertools.product(*map(range, sizes))


def ndenumerate(arr: Any) -> Iterator[tuple[Any, ...]]:
    array = np.asarray(arr)
    return ((index, array[index]) for index in ndindex(array.shape))


class flatiter:
    """`array.flat`: the cells in C order, whatever the strides."""

    __module__ = "numpy"

    def __init__(self, base: np.ndarray) -> None:
        self.base = base
        self.index = 0

    def __len__(self) -> int:
        return int(self.base.size)

    def __iter__(self) -> flatiter:
        return self

    def __next__(self) -> np.generic:
        if self.index >= self.base.size:
            raise StopIteration
        self.index += 1
        return self.base.dtype.type(self.base.item(self.index - 1))

    def __getitem__(self, key: Any) -> Any:
        return self.copy()[key]

    def __setitem__(self, key: Any, values: Any) -> None:
        target = np.atleast_1d(self.base)
        positions = np.ravel(np.arange(target.size)[key])
        cells = np.asarray(values, target.dtype)
        if cells.size:
            target[unravel_index(positions, target.shape)] = np.resize(cells, positions.size)

    def __array__(self) -> np.ndarray:
        return self.base.ravel()

    def copy(self) -> np.ndarray:
        return self.base.flatten()


def apply_along_axis(
    func1d: Callable[..., Any], axis: int, arr: Any, *args: Any, **kwargs: Any
) -> np.ndarray:
    axis = checked_axis(axis, np.ndim(arr))
    rows = np.moveaxis(arr, axis, -1)
    outer = rows.shape[:-1]
    results = [np.asarray(func1d(rows[index], *args, **kwargs)) for index in ndindex(outer)]
    if not results:
        raise ValueError("Cannot apply_along_axis when any iteration dimensions are 0")
    first = results[0]
    stacked = np.array(results, first.dtype).reshape(outer + first.shape)
    return np.moveaxis(stacked, range(len(outer), stacked.ndim), range(axis, axis + first.ndim))


def vectorize(pyfunc: Callable[..., Any], otypes: Any = None) -> Callable[..., Any]:
    def on_each_cell(*args: Any) -> np.ndarray:
        arrays = np.broadcast_arrays(*args)
        columns = [array.ravel().tolist() for array in arrays]
        results = [pyfunc(*cells) for cells in zip(*columns, strict=True)]
        if not results and otypes is None:
            raise ValueError("cannot call `vectorize` on size 0 inputs unless `otypes` is set")
        dtype = np.asarray(results[0]).dtype if otypes is None else otypes[0]
        return np.array(results, dtype).reshape(arrays[0].shape)

    return on_each_cell
