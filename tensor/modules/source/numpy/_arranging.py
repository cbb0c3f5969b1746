"""Joining, splitting, repeating and padding."""

from __future__ import annotations

import operator

from _native import not_supported

import numpy as np
from numpy._axes import along, cells_or_axis, checked_axis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = """
    append array_split atleast_1d atleast_2d atleast_3d broadcast_arrays c_ column_stack delete
    dsplit dstack fliplr flipud hsplit hstack insert iterable pad put put_along_axis r_ resize roll
    rot90 split take_along_axis tile unstack vsplit vstack
""".split()  # noqa: SIM905


def iterable(y: Any) -> bool:
    try:
        iter(y)
    except TypeError:
        return False
    return True


def _with_rank(a: Any, rank: int) -> np.ndarray:
    array = np.asarray(a)
    if array.ndim >= rank:
        return array
    if array.ndim == 0:
        return array.reshape((1,) * rank)
    return array[(None,) * (array.ndim == 1) + (...,) + (None,) * (rank == 3)]


def _each_with_rank(arrays: tuple[Any, ...], rank: int) -> np.ndarray | tuple[Any, ...]:
    results = tuple(_with_rank(array, rank) for array in arrays)
    return results[0] if len(results) == 1 else results


def atleast_1d(*arys: Any) -> np.ndarray | tuple[Any, ...]:
    return _each_with_rank(arys, 1)


def atleast_2d(*arys: Any) -> np.ndarray | tuple[Any, ...]:
    return _each_with_rank(arys, 2)


def atleast_3d(*arys: Any) -> np.ndarray | tuple[Any, ...]:
    return _each_with_rank(arys, 3)


def _parts(arrays: Any, rank: int) -> list[np.ndarray]:
    if not hasattr(arrays, "__getitem__"):
        raise TypeError(
            'arrays to stack must be passed as a "sequence" type such as list or tuple.'
        )
    return [_with_rank(array, rank) for array in arrays]


def hstack(tup: Any, *, dtype: Any = None) -> np.ndarray:
    parts = _parts(tup, 1)
    return np.concatenate(parts, 0 if parts and parts[0].ndim == 1 else 1, dtype=dtype)


def vstack(tup: Any, *, dtype: Any = None) -> np.ndarray:
    return np.concatenate(_parts(tup, 2), 0, dtype=dtype)


def dstack(tup: Any) -> np.ndarray:
    return np.concatenate(_parts(tup, 3), 2)


def column_stack(tup: Any) -> np.ndarray:
    return np.concatenate([part[:, None] if part.ndim == 1 else part for part in _parts(tup, 1)], 1)


class _Joiner:
    """np.r_ and np.c_: the subscript lists the parts, and a slice stands for a range."""

    def __init__(self, join: Callable[..., Any]) -> None:
        self._join = join

    def __getitem__(self, key: Any) -> np.ndarray:
        if isinstance(key, tuple) and key and isinstance(key[0], str):
            not_supported("string directives in numpy.r_ and numpy.c_")
        parts = [
            np.arange(part.start or 0, part.stop, part.step) if isinstance(part, slice) else part
            for part in (key if isinstance(key, tuple) else (key,))
        ]
        dtype = np.result_type(*(p if np.isscalar(p) else np.asarray(p) for p in parts))
        return self._join([np.array(part, dtype, ndmin=1) for part in parts])


r_ = _Joiner(np.concatenate)
c_ = _Joiner(lambda parts: np.concatenate([p[:, None] if p.ndim == 1 else p for p in parts], -1))


def append(arr: Any, values: Any, axis: int | None = None) -> np.ndarray:
    return np.concatenate((arr, values), axis)


def unstack(x: np.ndarray, /, *, axis: int = 0) -> tuple[Any, ...]:
    if x.ndim == 0:
        raise ValueError("Input array must be at least 1-d.")
    return tuple(np.moveaxis(x, axis, 0))


def array_split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[np.ndarray]:
    array = np.asarray(ary)
    length = array.shape[axis]
    if np.ndim(indices_or_sections) > 0:
        edges = [0, *indices_or_sections, length]
    else:
        sections = int(indices_or_sections)
        if sections <= 0:
            raise ValueError("number sections must be larger than 0.")
        size, longer = divmod(length, sections)
        edges = [section * size + min(section, longer) for section in range(sections + 1)]
    bounds = zip(edges, edges[1:], strict=False)
    return [array[along(axis % array.ndim, slice(start, stop))] for start, stop in bounds]


def split(ary: Any, indices_or_sections: Any, axis: int = 0) -> list[np.ndarray]:
    if np.ndim(indices_or_sections) == 0 and np.shape(ary)[axis] % indices_or_sections:
        raise ValueError("array split does not result in an equal division")
    return array_split(ary, indices_or_sections, axis)


def _require_rank(name: str, array: Any, rank: int) -> None:
    if np.ndim(array) < rank:
        raise ValueError(f"{name} only works on arrays of {rank} or more dimensions")


def hsplit(ary: Any, indices_or_sections: Any) -> list[np.ndarray]:
    _require_rank("hsplit", ary, 1)
    return split(ary, indices_or_sections, min(np.ndim(ary) - 1, 1))


def vsplit(ary: Any, indices_or_sections: Any) -> list[np.ndarray]:
    _require_rank("vsplit", ary, 2)
    return split(ary, indices_or_sections, 0)


def dsplit(ary: Any, indices_or_sections: Any) -> list[np.ndarray]:
    _require_rank("dsplit", ary, 3)
    return split(ary, indices_or_sections, 2)


def broadcast_arrays(*args: Any) -> tuple[Any, ...]:
    arrays = [np.asarray(array) for array in args]
    shape = np.broadcast_shapes(*(array.shape for array in arrays))
    results = [a if a.shape == shape else np.broadcast_to(a, shape) for a in arrays]
    for result, array in zip(results, arrays, strict=True):
        result.flags.writeable = array.flags.writeable
    return tuple(results)


def flipud(m: Any) -> np.ndarray:
    if np.ndim(m) < 1:
        raise ValueError("Input must be >= 1-d.")
    return np.flip(m, 0)


def fliplr(m: Any) -> np.ndarray:
    if np.ndim(m) < 2:
        raise ValueError("Input must be >= 2-d.")
    return np.flip(m, 1)


def rot90(m: Any, k: int = 1, axes: tuple[int, int] = (0, 1)) -> np.ndarray:
    array = np.asarray(m)
    if len(axes) != 2:
        raise ValueError("len(axes) must be 2.")
    first, second = axes
    if abs(first - second) in (0, array.ndim):
        raise ValueError("Axes must be different.")
    if not all(-array.ndim <= axis < array.ndim for axis in axes):
        raise ValueError(f"Axes={tuple(axes)} out of range for array of ndim={array.ndim}.")
    flipped = np.flip(array, [(), (second,), (first, second), (first,)][k % 4])
    return flipped.swapaxes(first, second) if k % 2 else flipped


def roll(a: Any, shift: Any, axis: Any = None) -> np.ndarray:
    array = np.asarray(a)
    if axis is None:
        return roll(array.ravel(), shift, 0).reshape(array.shape)
    axes = [checked_axis(one, array.ndim) for one in np.ravel(axis).tolist()]
    moved = array
    for steps, one in zip(*broadcast_arrays(shift, axes), strict=True):
        length = array.shape[one]
        moved = moved.take((np.arange(length) - int(steps)) % max(length, 1), one)
    result = np.empty_like(array)
    result[...] = moved
    return result


def tile(A: Any, reps: Any) -> np.ndarray:
    counts = list(reps) if iterable(reps) else [reps]
    array = np.array(A, copy=None, ndmin=len(counts))
    if all(count == 1 for count in counts):
        return array.copy("K")
    counts = [1] * (array.ndim - len(counts)) + counts
    pairs = list(zip(counts, array.shape, strict=True))
    result = np.empty([count * size for count, size in pairs], array.dtype)
    if result.size:
        blocks = result.reshape([size for pair in pairs for size in pair])
        blocks[...] = array[(None, slice(None)) * array.ndim]
        return result
    return np.empty(array.shape if array.size == 0 else (0, 0), array.dtype).reshape(result.shape)


def resize(a: Any, new_shape: Any) -> np.ndarray:
    cells = np.ravel(a)
    result = np.zeros(new_shape, cells.dtype)
    if cells.size:
        result[...] = cells.take(np.arange(result.size), mode="wrap").reshape(result.shape)
    return result


def delete(arr: Any, obj: Any, axis: int | None = None) -> np.ndarray:
    array, axis = cells_or_axis(arr, axis)
    kept = np.ones(array.shape[axis], bool)
    kept[(None,) * axis][along(axis, obj)] = False
    return _ordered_like(array.take(kept.nonzero()[0], axis), array)


def _ordered_like(result: np.ndarray, model: np.ndarray) -> np.ndarray:
    return result.copy("F" if model.flags.fnc else "C")


def insert(arr: Any, obj: Any, values: Any, axis: int | None = None) -> np.ndarray:
    array, axis = cells_or_axis(arr, axis)
    if isinstance(obj, slice) or np.ndim(obj) > 0:
        not_supported("numpy.insert at several positions")
    position, length = operator.index(obj), array.shape[axis]
    if not -length <= position <= length:
        raise IndexError(f"index {position} is out of bounds for axis {axis} with size {length}")
    added = np.moveaxis(np.array(values, array.dtype, ndmin=array.ndim), 0, axis)
    block = np.empty(
        (*array.shape[:axis], added.shape[axis], *array.shape[axis + 1 :]), array.dtype
    )
    block[...] = added
    before, after = array_split(array, [position], axis)
    return _ordered_like(np.concatenate((before, block, after), axis), array)


def _padded_positions(length: int, before: int, after: int, mode: str) -> np.ndarray:
    positions = np.arange(-before, length + after)
    if mode == "wrap":
        return positions % length
    if mode == "edge" or length == 1:
        return positions.clip(0, length - 1)
    repeats_edge = int(mode == "symmetric")
    period = 2 * (length - 1 + repeats_edge)
    return np.minimum(positions % period, period - repeats_edge - positions % period)


def pad(
    array: Any, pad_width: Any, mode: str = "constant", *, constant_values: Any = 0
) -> np.ndarray:
    if mode not in ("constant", "edge", "wrap", "reflect", "symmetric"):
        not_supported(f"numpy.pad(mode={mode!r})")
    result = np.array(array)
    if np.asarray(pad_width).dtype.kind != "i":
        raise TypeError("`pad_width` must be of integral type.")
    widths = np.broadcast_to(pad_width, (result.ndim, 2)).tolist()
    fills = np.broadcast_to(constant_values, (result.ndim, 2))
    if any(width < 0 for pair in widths for width in pair):
        raise ValueError("index can't contain negative values")
    for axis, (before, after) in enumerate(widths):
        shape = result.shape
        if mode == "constant":
            first, last = (
                np.full((*shape[:axis], width, *shape[axis + 1 :]), fill, result.dtype)
                for width, fill in zip((before, after), fills[axis], strict=True)
            )
            result = np.concatenate((first, result, last), axis)
        elif shape[axis] > 0:
            result = result.take(_padded_positions(shape[axis], before, after, mode), axis)
        elif before or after:
            raise ValueError(
                f"can't extend empty axis {axis} using modes other than 'constant' or 'empty'"
            )
    return _ordered_like(result, np.asarray(array))


def _subscript_along(array: np.ndarray, indices: np.ndarray, axis: int) -> tuple[Any, ...]:
    if indices.dtype.kind not in "iu":
        raise IndexError("`indices` must be an integer array")
    if indices.ndim != array.ndim:
        raise ValueError("`indices` and `arr` must have the same number of dimensions")
    grids = list(np.indices(array.shape, sparse=True))
    grids[axis] = indices
    return tuple(grids)


def take_along_axis(arr: np.ndarray, indices: np.ndarray, axis: int | None = -1) -> np.ndarray:
    array, axis = cells_or_axis(arr, axis)
    return array[_subscript_along(array, indices, axis)]


def put_along_axis(arr: np.ndarray, indices: np.ndarray, values: Any, axis: int | None) -> None:
    if axis is None:
        arr.flat[indices] = values
    else:
        arr[_subscript_along(arr, indices, checked_axis(axis, arr.ndim))] = values


def put(a: np.ndarray, ind: Any, v: Any) -> None:
    a.flat[np.ravel(ind)] = v
