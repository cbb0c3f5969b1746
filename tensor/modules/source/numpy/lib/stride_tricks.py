"""Views with strides of the caller's choice."""

from __future__ import annotations

import numpy as np
from numpy._axes import checked_axis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

as_strided = np._as_strided


def sliding_window_view(
    x: Any, window_shape: Any, axis: Any = None, *, writeable: bool = False
) -> np.ndarray:
    array, widths = np.asarray(x), np.ravel(window_shape).tolist()
    if any(width < 0 for width in widths):
        raise ValueError("`window_shape` cannot contain negative values")
    named = range(array.ndim) if axis is None else np.ravel(axis).tolist()
    axes = [checked_axis(one, array.ndim) for one in named]
    if len(axes) != len(widths) and axis is None:
        raise ValueError(
            "Since axis is `None`, must provide window_shape for all dimensions of `x`; got "
            f"{len(widths)} window_shape elements and `x.ndim` is {array.ndim}."
        )
    if len(axes) != len(widths):
        raise ValueError(
            f"Must provide matching length window_shape and axis; got {len(widths)} window_shape "
            f"elements and {len(axes)} axes elements."
        )
    places = list(array.shape)
    for one, width in zip(axes, widths, strict=True):
        if width > places[one]:
            raise ValueError("window shape cannot be larger than input array shape")
        places[one] -= width - 1
    strides = [*array.strides, *(array.strides[one] for one in axes)]
    return as_strided(array, places + widths, strides, writeable=writeable)
