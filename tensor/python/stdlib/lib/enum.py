"""Enumerations."""

from __future__ import annotations

from _native import native_base, not_supported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class auto:
    """Stands for the next value."""


def _is_member(name: str, value: object) -> bool:
    is_special = name.startswith("_") and name.endswith("_")
    return not is_special and not hasattr(value, "__get__")


class EnumType(type):
    __members__: dict[str, Any]
    _generate_next_value_: Callable[..., Any]
    _missing_: Callable[..., Any]

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> type:
        values = {key: value for key, value in namespace.items() if _is_member(key, value)}
        if values and "__new__" in namespace:
            not_supported("an Enum with its own __new__")
        others = {key: value for key, value in namespace.items() if key not in values}
        enumeration = super().__new__(cls, name, bases, others)
        enumeration.__members__ = {}
        for key, value in values.items():
            enumeration._add_member(key, value)
        return enumeration

    def _add_member(cls, name: str, value: Any) -> None:
        if isinstance(value, auto):
            earlier = [member.value for member in cls]
            value = cls._generate_next_value_(name, 1, len(earlier), earlier)
        member = cls._find(value)
        if member is None:
            base = native_base(cls)
            member = base.__new__(cls, *(() if base is object else (value,)))
            member._name_, member._value_ = name, value
            member.__init__(*(value if isinstance(value, tuple) else (value,)))
        setattr(cls, name, member)
        cls.__members__[name] = member

    def _find(cls, value: object) -> Any:
        return next((member for member in cls if member is value or member.value == value), None)

    def __call__(cls, value: Any, names: Any = None) -> Any:
        if names is not None:
            names = names.replace(",", " ").split() if isinstance(names, str) else names
            if not isinstance(names, dict):
                names = dict((each, auto()) if isinstance(each, str) else each for each in names)
            return EnumType(value, (cls,), {"__module__": "__main__", **names})
        member = cls._find(value)
        member = cls._missing_(value) if member is None else member
        if member is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        return member

    def __getitem__(cls, name: str) -> Any:
        return cls.__members__[name]

    def __iter__(cls) -> Iterator[Any]:
        return (member for name, member in cls.__members__.items() if member.name == name)

    def __reversed__(cls) -> Iterator[Any]:
        return reversed(list(cls))

    def __len__(cls) -> int:
        return sum(1 for _ in cls)

    def __bool__(cls) -> bool:
        return True

    def __contains__(cls, value: object) -> bool:
        return cls._find(value) is not None

    def __repr__(cls) -> str:
        return f"<enum {cls.__name__!r}>"

    def __setattr__(cls, name: str, value: object) -> None:
        if name in vars(cls).get("__members__", ()):
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)


EnumMeta = EnumType


class Enum(metaclass=EnumType):
    _name_: str
    _value_: Any

    def __init_subclass__(cls) -> None:
        # In `class Colour(str, Enum)`, str comes first but must not decide how members print.
        for method in ("__repr__", "__str__", "__format__"):
            owner = next(b for b in cls.__mro__ if isinstance(b, EnumType) and method in vars(b))
            setattr(cls, method, vars(owner)[method])

    def __init__(self, *parts: object) -> None:
        """A subclass's own __init__ receives the parts of the value."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: object) -> Any:
        return None

    @property
    def name(self) -> str:
        return self._name_

    @property
    def value(self) -> Any:
        return self._value_

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def __copy__(self) -> Enum:
        return self

    def __deepcopy__(self, memo: object) -> Enum:
        return self


class ReprEnum(Enum):
    def __str__(self) -> str:
        return str(self._value_)

    def __format__(self, format_spec: str) -> str:
        return format(self._value_, format_spec)


class IntEnum(int, ReprEnum):
    pass


class StrEnum(str, ReprEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return name.lower()
