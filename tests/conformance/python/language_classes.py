def attempt(function):
    try:
        print(function())
    except Exception as error:
        print(type(error).__name__, error)


class Base:
    """A base."""

    made = 0

    def __init__(self, name):
        self.name = name
        self.__secret = name.upper()
        Base.made += 1

    def describe(self):
        return ["Base", self.__secret]

    @classmethod
    def create(cls, name):
        return cls(name)

    @staticmethod
    def double(x):
        return 2 * x

    def __repr__(self):
        return f"{type(self).__name__}({self.name!r})"


class Left(Base):
    def describe(self):
        return ["Left"] + super().describe()


class Right(Base):
    def describe(self):
        return ["Right"] + super(Right, self).describe()

    @classmethod
    def create(cls, name):
        return super().create(name * 2)


class Both(Left, Right):
    class Inner:
        pass


both = Both.create("a")
print(both, both.describe(), both.double(2), Base.made, both.__dict__, Base.__doc__, Left.__doc__)
print([cls.__name__ for cls in Both.__mro__], Both.__bases__, Both.Inner, Base.__subclasses__())
print(isinstance(both, (int, Right)), issubclass(Both, Base | None), type(Both), both.describe)
attempt(lambda: type("Bad", (Base, Left), {}))
attempt(lambda: type("Bad", (int, str), {}))
attempt(lambda: type("Bad", (bool,), {}))
attempt(lambda: type("Made", (), {"x": 1})().x)
attempt(lambda: Both.Inner(1))
attempt(lambda: Base())
attempt(lambda: both.missing)
attempt(lambda: Both.missing)
attempt(lambda: setattr(object(), "x", 1))
attempt(lambda: setattr(int, "x", 1))
attempt(lambda: setattr([], "append", 1))


class Temperature:
    def __init__(self):
        self._degrees = 0

    @property
    def degrees(self):
        return self._degrees

    @degrees.setter
    def degrees(self, value):
        self._degrees = max(value, -273)

    @property
    def kelvin(self):
        return self.degrees + 273


reading = Temperature()
reading.degrees -= 500
print(reading.degrees, reading.kelvin)
attempt(lambda: setattr(reading, "kelvin", 1))
attempt(lambda: delattr(reading, "degrees"))


class Registry:
    def __init__(self):
        object.__setattr__(self, "items", {})

    def __setattr__(self, name, value):
        self.items[name] = value

    def __getattr__(self, name):
        if name in self.items:
            return self.items[name]
        raise AttributeError(f"no {name}")

    def __delattr__(self, name):
        del self.items[name]


registry = Registry()
registry.a = 1
registry.a += 1
print(registry.a, hasattr(registry, "b"), getattr(registry, "b", None), vars(registry))
del registry.a
attempt(lambda: registry.a)


class Positive:
    def __set_name__(self, owner, name):
        self.name = "_" + name

    def __get__(self, instance, owner):
        return self if instance is None else getattr(instance, self.name)

    def __set__(self, instance, value):
        setattr(instance, self.name, abs(value))


class Slim:
    __slots__ = ("_size", "other")
    size = Positive()


slim = Slim()
slim.size = -3
print(slim.size, Slim.size.name, hasattr(slim, "other"), hasattr(slim, "__dict__"))
attempt(lambda: setattr(slim, "extra", 1))


class Meta(type):
    def __new__(mcs, name, bases, namespace, **options):
        namespace["public"] = [key for key in namespace if not key.startswith("_")]
        return super().__new__(mcs, name, bases, namespace, **options)

    def __call__(cls, *args):
        print("calling", cls.__name__)
        return super().__call__(*args)

    def __len__(cls):
        return len(cls.public)


class Plugin(metaclass=Meta):
    def __init_subclass__(cls, label="none"):
        super().__init_subclass__()
        cls.label = label


class Fancy(Plugin, label="fancy"):
    a = 1
    b = [a for _ in range(0)]


print(type(Fancy()).label, Fancy.public, len(Fancy), type(Fancy))


class Pair(tuple):
    def __new__(cls, a, b):
        return super().__new__(cls, (a, b))


class Counts(dict):
    def __missing__(self, key):
        return 0


class Stack(list):
    def top(self):
        return self[-1]


class Level(int):
    pass


pair, counts, stack = Pair(1, 2), Counts(a=1), Stack("ab")
counts["b"] += 2
pair.note = "kept"
print(pair, pair + (3,), pair.note, counts, stack.top(), Level(3) + 1, {Level(3): 1}[3])


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("freed", self.name)


noisy = Noisy("first")
noisy = Noisy("second")
print("replaced")


class Returns:
    def __init__(self):
        return 1


attempt(Returns)
