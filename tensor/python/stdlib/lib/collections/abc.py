"""The container protocols, for isinstance, annotations and their mixin methods."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod

from _native import incomplete

TYPE_CHECKING = False
if TYPE_CHECKING:
    import typing
    from typing import Any

_GenericAlias: Any = type(list[int])
_MISSING: Any = object()


def _required() -> Any:
    return abstractmethod(lambda self, *arguments: None)


def _provides(candidate: type, method: str) -> bool:
    owner = next((base for base in candidate.__mro__ if method in vars(base)), None)
    return owner is not None and vars(owner)[method] is not None


class _Protocol(metaclass=ABCMeta):  # noqa: B024
    """A class that sets `_structural` accepts anything with its abstract methods."""

    __slots__ = ()
    _structural: tuple[str, ...]

    def __class_getitem__(cls, arguments: Any) -> Any:
        return _GenericAlias(cls, arguments)

    @classmethod
    def __subclasshook__(cls, candidate: type) -> Any:
        if "_structural" in vars(cls):
            return all(_provides(candidate, name) for name in cls._structural) or NotImplemented
        return NotImplemented


class Hashable(_Protocol):
    _structural = ("__hash__",)
    __hash__ = _required()


class Callable(_Protocol):
    _structural = ("__call__",)
    __call__ = _required()


class Sized(_Protocol):
    _structural: tuple[str, ...] = ("__len__",)
    __len__ = _required()


class Container(_Protocol):
    _structural: tuple[str, ...] = ("__contains__",)
    __contains__ = _required()


class Iterable(_Protocol):
    _structural: tuple[str, ...] = ("__iter__",)
    __iter__ = _required()


class Iterator(Iterable):
    _structural: tuple[str, ...] = ("__iter__", "__next__")
    __next__ = _required()

    def __iter__(self) -> typing.Iterator[Any]:
        return self


@incomplete
class Generator(Iterator):
    _structural = ("__iter__", "__next__", "send", "throw", "close")
    send = throw = _required()

    def __next__(self) -> Any:
        return self.send(None)


class Collection(Sized, Iterable, Container):
    _structural = ("__len__", "__iter__", "__contains__")


class Sequence(Collection):
    __getitem__ = _required()

    def __iter__(self) -> typing.Iterator[Any]:
        position = 0
        while True:
            try:
                item = self[position]
            except IndexError:
                return
            yield item
            position += 1

    def __contains__(self, value: object) -> bool:
        return value in iter(self)

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        for position in range(len(self))[start:stop]:
            if value in (self[position],):
                return position
        raise ValueError

    def count(self, value: object) -> int:
        return list(self).count(value)


@incomplete
class MutableSequence(Sequence):
    __setitem__ = __delitem__ = insert = _required()

    def append(self, value: object) -> None:
        self.insert(len(self), value)


class Mapping(Collection):
    __getitem__ = _required()

    def get(self, key: object, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: object) -> bool:
        return Mapping.get(self, key, _MISSING) is not _MISSING

    def keys(self) -> KeysView:
        return KeysView(self)

    def values(self) -> ValuesView:
        return ValuesView(self)

    def items(self) -> ItemsView:
        return ItemsView(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        return dict(self.items()) == dict(other.items())


@incomplete
class MutableMapping(Mapping):
    __setitem__ = __delitem__ = _required()

    def update(self, other: Any = (), /, **kwargs: Any) -> None:
        for key, value in dict(other, **kwargs).items():
            self[key] = value


class MappingView(Collection):
    def __init__(self, mapping: Mapping) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __contains__(self, value: object) -> bool:
        return value in iter(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView):
    def __iter__(self) -> typing.Iterator[Any]:
        return iter(self._mapping)


class ValuesView(MappingView):
    def __iter__(self) -> typing.Iterator[Any]:
        return (self._mapping[key] for key in self._mapping)


class ItemsView(MappingView):
    def __iter__(self) -> typing.Iterator[Any]:
        return ((key, self._mapping[key]) for key in self._mapping)


def _register_builtins() -> None:
    for sequence in (tuple, str, bytes, range):
        Sequence.register(sequence)
    MutableSequence.register(list)
    MutableMapping.register(dict)
    KeysView.register(type({}.keys()))
    ValuesView.register(type({}.values()))
    ItemsView.register(type({}.items()))


_register_builtins()
