"""Closeness, sets of values, and questions about types."""

from __future__ import annotations

import math

import numpy as np
from numpy._axes import cells_or_axis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = """
    allclose array_equal array_equiv intersect1d isclose isin isneginf isposinf isscalar issubdtype
    nan_to_num setdiff1d union1d unique
""".split()  # noqa: SIM905


def _operand(value: Any) -> Any:
    """Python numbers stay as they are, so that they adapt to the other operand's dtype."""
    return value if isinstance(value, (int, float)) else np.asarray(value)


def isclose(
    a: Any, b: Any, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False
) -> np.ndarray:
    actual, wanted, rtol, atol = map(_operand, (a, b, rtol, atol))
    if isinstance(wanted, int):
        wanted = float(wanted)
    elif isinstance(wanted, np.ndarray) and wanted.dtype.kind != "f":
        wanted = wanted.astype(float)
    with np.errstate(invalid="ignore"):
        is_near = np.less_equal(abs(actual - wanted), atol + rtol * abs(wanted))
        result = is_near & np.isfinite(wanted) | np.equal(actual, wanted)
    return result | np.isnan(actual) & np.isnan(wanted) if equal_nan else result


def allclose(
    a: Any, b: Any, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False
) -> bool:
    return bool(isclose(a, b, rtol, atol, equal_nan).all())


def array_equal(a1: Any, a2: Any, equal_nan: bool = False) -> bool:
    try:
        first, second = np.asarray(a1), np.asarray(a2)
    except (TypeError, ValueError, RuntimeError):
        return False
    if first.shape != second.shape:
        return False
    same = first == second
    return bool((same | np.isnan(first) & np.isnan(second) if equal_nan else same).all())


def array_equiv(a1: Any, a2: Any) -> bool:
    try:
        return array_equal(*np.broadcast_arrays(a1, a2))
    except ValueError:
        return False


def isposinf(x: Any) -> np.ndarray:
    return np.equal(x, np.inf)


def isneginf(x: Any) -> np.ndarray:
    return np.equal(x, -np.inf)


def nan_to_num(
    x: Any,
    copy: bool = True,
    nan: float = 0.0,
    posinf: float | None = None,
    neginf: float | None = None,
) -> np.ndarray:
    array = np.array(x, copy=copy or None)
    if array.dtype.kind == "f":
        largest = np.finfo(array.dtype).max
        replacements = [
            (np.isnan(array), nan),
            (isposinf(array), largest if posinf is None else posinf),
            (isneginf(array), -largest if neginf is None else neginf),
        ]
        for mask, value in replacements:
            array[mask] = value
    return array if array.ndim else array[()]


def isscalar(element: Any) -> bool:
    return isinstance(element, (np.generic, int, float, str, bytes))


def issubdtype(arg1: Any, arg2: Any) -> bool:
    def scalar_type(value: Any) -> Any:
        is_scalar_type = isinstance(value, type) and issubclass(value, np.generic)
        return value if is_scalar_type else np.dtype(value).type

    return issubclass(scalar_type(arg1), scalar_type(arg2))


def _sorted_rows(rows: np.ndarray) -> np.ndarray:
    order = np.arange(len(rows))
    for column in rows.T[::-1]:
        order = order[column[order].argsort()]
    return order


def unique(
    ar: Any,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    *,
    equal_nan: bool = True,
) -> np.ndarray | tuple[Any, ...]:
    array, position = cells_or_axis(ar, axis)
    items = np.moveaxis(array, position, 0)
    rows = items.reshape(len(items), math.prod(items.shape[1:]))
    order = _sorted_rows(rows)
    earlier, later = rows[order[:-1]], rows[order[1:]]
    differs = earlier != later
    if equal_nan and array.ndim == 1:
        differs &= ~np.isnan(earlier)
    is_first = np.ones(len(rows), bool)
    is_first[1:] = differs.any(1)

    distinct = rows.take(order[is_first], 0)
    if axis is not None:
        distinct = np.moveaxis(distinct.reshape(len(distinct), *items.shape[1:]), 0, position)
    results = [distinct[:, 0].copy() if axis is None else distinct]
    if return_index:
        results.append(order[is_first])
    if return_inverse:
        inverse = np.empty_like(order)
        inverse[order] = is_first.cumsum() - 1
        results.append(inverse.reshape(np.shape(ar)) if axis is None else inverse)
    if return_counts:
        results.append(np.diff(is_first.nonzero()[0], append=len(rows)))
    return tuple(results) if len(results) > 1 else results[0]


def isin(element: Any, test_elements: Any, *, invert: bool = False) -> np.ndarray:
    array, known = np.asarray(element), np.sort(test_elements, axis=None)
    cells = array.ravel()
    found = np.zeros(cells.size, bool)
    if known.size:
        found = known.take(known.searchsorted(cells), mode="clip") == cells
    return (~found if invert else found).reshape(array.shape)


def union1d(ar1: Any, ar2: Any) -> np.ndarray:
    return unique(np.concatenate((ar1, ar2), None))


def intersect1d(ar1: Any, ar2: Any) -> np.ndarray:
    values = union1d(ar1, ar2)
    return values[isin(values, ar1) & isin(values, ar2)]


def setdiff1d(ar1: Any, ar2: Any) -> np.ndarray:
    values = unique(ar1)
    return values[isin(values, ar2, invert=True)]
