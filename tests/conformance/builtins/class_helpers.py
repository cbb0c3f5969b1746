import abc
import copy
import dataclasses
import enum
import typing
from collections import OrderedDict, defaultdict, deque
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, Callable, ClassVar, Dict, List, NamedTuple, Optional, Tuple, Union

T = typing.TypeVar("T")


@dataclass
class Config:
    width: int
    dropout: float = 0.1
    layers: List[int] = field(default_factory=list)
    version: ClassVar[int] = 1

    def __post_init__(self):
        self.double = self.width * 2


@dataclass(frozen=True, order=True)
class Size:
    rows: int
    label: str = field(default="", compare=False, repr=False, kw_only=True)


class Batch(NamedTuple):
    inputs: list
    weight: float = 1.0

    def size(self):
        return len(self.inputs)


class Mode(enum.Enum):
    TRAIN = enum.auto()
    EVAL = enum.auto()
    TEST = 2


class Level(enum.IntEnum):
    LOW = 1


class Split(str, enum.Enum):
    DEV = "dev"


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...


class Dot(Shape):
    __slots__ = ("place",)

    def area(self):
        return 0


class Holder(typing.Generic[T]):
    def __init__(self, item):
        self.item = item


loop = [[1]]
loop += [loop, loop[0]]
dot = Dot()
dot.place = [1]

CASES = r"""
Config(8), Config(8).double, Config(8) == Config(8, 0.1), Config(8).layers is Config(8).layers, Config.dropout, [f.name for f in dataclasses.fields(Config)]
dataclasses.asdict(Config(1, layers=[Size(2)])), dataclasses.astuple(Size(1)), dataclasses.replace(Config(1), dropout=0), copy.replace(Size(1), rows=2)
Config()
Config(1, depth=2)
hash(Config(1))
Size(1) < Size(2), Size(1, label="a") == Size(1), len({Size(1), Size(1)})
setattr(Size(1), "rows", 2)
dataclass(type("Bad", (), {"__annotations__": {"a": list}, "a": []}))
dataclass(type("Bad", (), {"__annotations__": {"a": int, "b": int}, "a": 1}))
Batch([1]), Batch([1, 2]).size(), Batch._field_defaults, Holder[int](3).item
Mode.TRAIN, str(Mode.EVAL), Mode(2), Mode["TEST"].name, list(Mode), len(Mode), Mode, Mode.TRAIN == 1, isinstance(Mode.EVAL, Mode)
Level.LOW + 1, f"{Level.LOW} {Level.LOW!r} {Split.DEV}", Split.DEV == "dev", Split("dev"), list(enum.Enum("Color", "RED GREEN"))
Mode(9)
Shape()
Dot().area(), isinstance(dot, Shape), SimpleNamespace(a=1)
Optional[int], Union[int, str, None], Dict[str, List[T]], Tuple[int, ...], Callable[[int], Any], List["Node"], List[T][int], isinstance([], List)
isinstance([], List[int])
typing.get_origin(List[int]), typing.get_args(Optional[int]), typing.cast(int, "a"), typing.Literal["a"], Optional[int] == Union[int, None]
[(c, c[1] is c, c[0] is c[2], c[0] is loop[0]) for c in [copy.deepcopy(loop)]], copy.copy(loop)[0] is loop[0]
copy.deepcopy([OrderedDict(a=[1]), defaultdict(list, a=[1]), deque([1], 3), {1}, Batch([1]), Config(1), Size(1), Mode.EVAL, 2**70])
copy.deepcopy(dot).place, copy.deepcopy(dot).place is dot.place, copy.copy(dot).place is dot.place
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
