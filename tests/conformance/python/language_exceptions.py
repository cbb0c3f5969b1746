class ShapeError(ValueError):
    def __init__(self, expected, actual):
        super().__init__(f"expected {expected}, got {actual}")
        self.actual = actual


try:
    raise ShapeError((2, 3), (3,))
except (KeyError, ValueError) as error:
    print(repr(error), error.args, error.actual, error.__traceback__.tb_lineno)
print("error" in globals())

for error in (KeyError("k"), KeyError(), ValueError(1, 2), OSError(2, "Missing", "a.txt")):
    print(str(error), "|", type(error).__mro__[1].__name__)
print(StopIteration(3).value, SystemExit(2).code, OSError(2, "Missing").errno)


def chain(mode):
    try:
        {}["key"]
    except KeyError as cause:
        if mode == "from":
            raise TypeError("outer") from cause
        if mode == "none":
            raise TypeError("outer") from None
        if mode == "native":
            [].pop()
        if mode == "bare":
            raise
        raise TypeError


for mode in ("from", "none", "native", "bare", "plain"):
    try:
        chain(mode)
    except Exception as error:
        print(mode, repr(error), repr(error.__cause__), repr(error.__context__))
        print(error.__suppress_context__)

try:
    try:
        raise IndexError("first")
    except IndexError:
        try:
            raise KeyError("second")
        except KeyError:
            pass
        raise
except LookupError as error:
    print(repr(error), error.__context__)

for source in (
    "raise",
    "raise 3",
    "raise ValueError from 3",
    "assert 1 > 2",
    "assert [], ('empty', 0)",
    "try: 1 / 0\nexcept 3: pass",
    "with 3: pass",
    "import no_such_module_anywhere",
    "from . import sibling",
    "del undefined",
    "ValueError(reason=1)",
):
    try:
        exec(source)
    except Exception as error:
        print(repr(error))


class Guard:
    def __init__(self, name, swallow=False):
        self.name, self.swallow = name, swallow

    def __enter__(self):
        print("enter", self.name)
        return self.name, 0

    def __exit__(self, kind, error, traceback):
        print("exit", self.name, kind, error, traceback is None)
        return self.swallow


with Guard("a", swallow=True) as (name, _), Guard("b"):
    print(name)
    raise RuntimeError("inside")
with (
    Guard("c", swallow=True) as (too, many, names),
    Guard("never"),
):
    pass


def early():
    for index in range(3):
        with Guard(index):
            if index == 0:
                continue
            return index


print(early())
try:
    raise SystemExit(1)
except Exception:
    print("not reached")
except BaseException as error:
    print("base", error)

try:
    chain("from")
finally:
    print("finally runs first")
