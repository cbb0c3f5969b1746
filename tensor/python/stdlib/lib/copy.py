"""Shallow and deep copies."""

from __future__ import annotations

from collections import OrderedDict, defaultdict

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_IMMUTABLE = (
    *(type(None), type(...), type(NotImplemented), bool, int, float, str, bytes, range, property),
    *(type(len), type(lambda: None), type(list[int])),
)
_Method: Any = type((lambda: None).__get__(0))
_REDUCERS = ("__reduce__", "__reduce_ex__", "__getnewargs__")


class Error(Exception):
    pass


def _blank_copy(original: Any, convert: Callable[[Any], Any]) -> Any:
    """A new instance with the contents that cannot be added later."""
    cls: Any = type(original)
    base = _native.native_base(cls)
    if base in (tuple, frozenset):
        return base.__new__(cls, [convert(item) for item in original])
    if base in (int, float, str, bytes):
        return base.__new__(cls, base.__add__(original, base()))
    if base is slice:
        return slice(*map(convert, (original.start, original.stop, original.step)))
    if isinstance(original, BaseException):
        return cls(*convert(original.args))
    if base not in (object, list, set, dict, OrderedDict, defaultdict):
        _native.not_supported(f"copying an object of type {cls.__name__}")
    return cls.__new__(cls)


def _copy_items(original: Any, duplicate: Any, convert: Callable[[Any], Any]) -> None:
    if isinstance(original, list):
        duplicate.extend(map(convert, original))
    elif isinstance(original, set):
        set.update(duplicate, map(convert, original))
    elif isinstance(original, dict):
        for key, value in original.items():
            duplicate[convert(key)] = convert(value)
    if isinstance(original, defaultdict):
        duplicate.default_factory = original.default_factory


def _copy_state(original: Any, duplicate: Any, convert: Callable[[Any], Any]) -> None:
    custom = _custom_method(original, "__getstate__")
    state = _native.instance_fields(original) if custom is None else custom(original)
    if state is None or (custom is None and not state):
        return
    if hasattr(duplicate, "__setstate__"):
        duplicate.__setstate__(convert(state))
    else:
        _native.instance_fields(duplicate).update(convert(state))


def _custom_method(original: object, name: str) -> Any:
    owners = (vars(base) for base in type(original).__mro__)
    return next((members[name] for members in owners if name in members), None)


def _rebuild(original: Any, convert: Callable[[Any], Any], memo: dict[int, Any]) -> Any:
    cls = type(original)
    is_builtin = cls in (list, tuple, dict, set)
    if not is_builtin and any(_custom_method(original, name) for name in _REDUCERS):
        _native.not_supported(f"copying through {cls.__name__}.__reduce__")
    blank = _blank_copy(original, convert)
    if cls is tuple and all(new is old for new, old in zip(blank, original, strict=True)):
        return original
    # A tuple that contains itself has been copied on the way.
    duplicate = memo.setdefault(id(original), blank)
    if not is_builtin:
        _copy_state(original, duplicate, convert)
    _copy_items(original, duplicate, convert)
    return duplicate


def copy(x: Any) -> Any:
    if type(x) in _IMMUTABLE or type(x) in (frozenset, slice) or isinstance(x, type | _Method):
        return x
    if hasattr(type(x), "__copy__"):
        return type(x).__copy__(x)
    return _rebuild(x, lambda part: part, {})


def deepcopy(x: Any, memo: dict[int, Any] | None = None) -> Any:
    if type(x) in _IMMUTABLE or isinstance(x, type):
        return x
    memo = {} if memo is None else memo
    if id(x) in memo:
        return memo[id(x)]
    if isinstance(x, _Method):
        duplicate = _Method(x.__func__, deepcopy(x.__self__, memo))
    elif hasattr(x, "__deepcopy__"):
        duplicate = x.__deepcopy__(memo)
    else:
        duplicate = _rebuild(x, lambda part: deepcopy(part, memo), memo)
    memo[id(x)] = duplicate
    # An original that died could pass its id on to another object.
    memo.setdefault(id(memo), []).append(x)
    return duplicate


def replace(obj: Any, /, **changes: Any) -> Any:
    if not hasattr(type(obj), "__replace__"):
        raise TypeError(f"replace() does not support {type(obj).__name__} objects")
    return type(obj).__replace__(obj, **changes)
