"""What the composite functions share."""

from __future__ import annotations

import operator

import numpy as np
from numpy.exceptions import AxisError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def checked_axis(axis: int, rank: int, name: str | None = None) -> int:
    axis = operator.index(axis)
    if not -rank <= axis < rank:
        raise AxisError(axis, rank, name)
    return axis % rank


def checked_axes(axis: Any, rank: int) -> list[int]:
    if axis is None:
        return list(range(rank))
    axes = [checked_axis(one, rank) for one in (axis if np.iterable(axis) else [axis])]
    if len(set(axes)) != len(axes):
        raise ValueError("repeated axis")
    return axes


def along(axis: int, key: Any) -> tuple[Any, ...]:
    """The subscript that applies `key` to one axis."""
    return (slice(None),) * axis + (key,)


def cells_or_axis(a: Any, axis: int | None) -> tuple[np.ndarray, int]:
    """Without an axis, a function works on all cells in a row."""
    array = np.asarray(a)
    return (array.ravel(), 0) if axis is None else (array, checked_axis(axis, array.ndim))
