"""Type hints. They print and compare as CPython's do, and check nothing."""

from __future__ import annotations

from _native import not_supported

TYPE_CHECKING = False
if TYPE_CHECKING:
    # The `Any` defined below is only an object that prints.
    from typing import Any as _Anything

_NoneType = type(None)


def _shown(hint: object) -> str:
    if isinstance(hint, type):
        return f"{hint.__module__}.{hint.__qualname__}".removeprefix("builtins.")
    if isinstance(hint, list):
        return f"[{', '.join(map(_shown, hint))}]"
    return "..." if hint is ... else repr(hint)


def _as_hint(argument: object) -> object:
    if isinstance(argument, str):
        return ForwardRef(argument)
    return _NoneType if argument is None else argument


def _as_tuple(arguments: object) -> tuple[object, ...]:
    return arguments if isinstance(arguments, tuple) else (arguments,)


class _Hint:
    def __or__(self, other: object) -> object:
        return Union[self, other]

    def __ror__(self, other: object) -> object:
        return Union[other, self]

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))


class ForwardRef(_Hint):
    def __init__(self, arg: str) -> None:
        self.__forward_arg__ = arg

    def __repr__(self) -> str:
        return f"ForwardRef({self.__forward_arg__!r})"


class TypeVar(_Hint):
    def __init__(
        self,
        name: str,
        *constraints: object,
        bound: object = None,
        covariant: bool = False,
        contravariant: bool = False,
    ) -> None:
        self.__name__, self.__constraints__, self.__bound__ = name, constraints, bound
        self.__covariant__, self.__contravariant__ = covariant, contravariant

    def __repr__(self) -> str:
        return {1: "+", -1: "-", 0: "~"}[
            self.__covariant__ - self.__contravariant__
        ] + self.__name__


class _Alias(_Hint):
    """A subscripted hint, such as `List[int]`."""

    def __init__(self, name: str, origin: _Anything, arguments: tuple[_Anything, ...]) -> None:
        self._name, self.__origin__, self.__args__ = name, origin, arguments

    def __repr__(self) -> str:
        return f"{self._name}[{', '.join(map(_shown, self.__args__)) or '()'}]"

    def __call__(self, /, *args: object, **kwargs: object) -> object:
        return self.__origin__(*args, **kwargs)

    def __getitem__(self, arguments: object) -> _Alias:
        fillers = map(_as_hint, _as_tuple(arguments))
        filled = [next(fillers) if isinstance(each, TypeVar) else each for each in self.__args__]
        return type(self)(self._name, self.__origin__, tuple(filled))

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (self.__origin__,)

    def __instancecheck__(self, instance: object) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")


class _UnionAlias(_Alias):
    def __repr__(self) -> str:
        others = [member for member in self.__args__ if member is not _NoneType]
        return f"typing.Optional[{_shown(others[0])}]" if len(others) == 1 else super().__repr__()

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__args__)


class _Form(_Hint):
    """A name that exists only for annotations, such as `ClassVar`."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __getitem__(self, arguments: object) -> object:
        given = _as_tuple(arguments)
        if self is Union or self is Optional:
            return _union((*given, None) if self is Optional else given)
        keeps_values = self is Literal or self is Annotated
        return _Alias(repr(self), self, given if keeps_values else tuple(map(_as_hint, given)))


def _union(arguments: tuple[object, ...]) -> object:
    members: list[object] = []
    for hint in map(_as_hint, arguments):
        nested = isinstance(hint, (_UnionAlias, type(int | str)))
        members += [each for each in (get_args(hint) if nested else [hint]) if each not in members]
    return members[0] if len(members) == 1 else _UnionAlias("typing.Union", Union, tuple(members))


class _ClassForm(_Form):
    """The older spelling of a class, such as `List`. The class is imported when it is needed."""

    def __init__(self, name: str, module: str = "collections.abc", target: str = "") -> None:
        super().__init__(name)
        self._module, self._target = module, target or name

    @property
    def __origin__(self) -> _Anything:
        return getattr(__import__(self._module, fromlist=[self._target]), self._target)

    def __getitem__(self, arguments: object) -> object:
        return _Alias(repr(self), self.__origin__, tuple(map(_as_hint, _as_tuple(arguments))))

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (self.__origin__,)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self.__origin__)


Annotated, ClassVar, Final, Literal = map(_Form, ("Annotated", "ClassVar", "Final", "Literal"))
Any, Never, NoReturn, Self = map(_Form, ("Any", "Never", "NoReturn", "Self"))
Optional, TypeAlias, Union = map(_Form, ("Optional", "TypeAlias", "Union"))


def _define_class_forms() -> None:
    for name in ("Dict", "FrozenSet", "List", "Set", "Tuple", "Type"):
        globals()[name] = _ClassForm(name, "builtins", name.lower())
    for name in ("Counter", "OrderedDict"):
        globals()[name] = _ClassForm(name, "collections")
    for name in ("DefaultDict", "Deque"):
        globals()[name] = _ClassForm(name, "collections", name.lower())
    for name in (
        *("Callable", "Collection", "Container", "Generator", "Hashable", "Iterable", "Iterator"),
        *("Mapping", "MutableMapping", "MutableSequence", "Sequence", "Sized"),
    ):
        globals()[name] = _ClassForm(name)


_define_class_forms()


class Generic:
    __slots__ = ()

    def __class_getitem__(cls, arguments: object) -> object:
        return _Alias(_shown(cls), cls, tuple(map(_as_hint, _as_tuple(arguments))))


class Protocol(Generic):
    __slots__ = ()


class _NamedTupleMeta(type):
    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, _Anything]) -> type:
        if not bases:
            return super().__new__(cls, name, bases, members)
        from _namedtuple import namedtuple

        fields = list(members.get("__annotations__", {}))
        defaults = [members[field] for field in fields if field in members]
        if any(field not in members for field in fields[len(fields) - len(defaults) :]):
            not_supported("a NamedTuple field without a default after one with a default")
        record: type = namedtuple(name, fields, defaults=defaults, module=members["__module__"])
        for key, value in members.items():
            if key not in fields:
                setattr(record, key, value)
        return record

    def __call__(cls, typename: str, fields: list[tuple[str, object]], /) -> type:
        members = {"__annotations__": dict(fields), "__module__": "__main__"}
        return _NamedTupleMeta(typename, (cls,), members)


class NamedTuple(metaclass=_NamedTupleMeta):
    pass


class TypedDict:
    __total__: bool

    def __init_subclass__(cls, total: bool = True) -> None:
        cls.__total__ = total

    def __new__(cls, /, *args: _Anything, **kwargs: _Anything) -> _Anything:
        if cls is TypedDict:
            not_supported("typing.TypedDict as a function")
        return dict(*args, **kwargs)


def cast(typ: object, val: _Anything) -> _Anything:
    return val


def final(f: _Anything) -> _Anything:
    return f


def override(method: _Anything, /) -> _Anything:
    return method


def overload(func: object) -> _Anything:
    def unimplemented(*args: object, **kwargs: object) -> None:
        not_supported("calling an @overload that has no implementation")

    return unimplemented


def get_origin(tp: object) -> _Anything:
    return type(tp) if isinstance(tp, type(int | str)) else getattr(tp, "__origin__", None)


def get_args(tp: object) -> tuple[_Anything, ...]:
    return getattr(tp, "__args__", ())
