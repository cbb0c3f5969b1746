def attempt(function, *args, **kwargs):
    try:
        print(function(*args, **kwargs))
    except Exception as error:
        print(type(error).__name__, error)


def full(a, b, /, c, d=4, *rest, e, f=6, **more):
    """First line.

    Indented further on.
        And more.
    """
    return a, b, c, d, rest, e, f, more


def plain(width, height, depth=1, *, scale=2):
    return width * height * depth * scale


size_of = len
attempt(full, 1, 2, 3, e=5)
attempt(full, 1, 2, 3, 4, 5, 6, e=7, a=8, g=9)
attempt(full)
attempt(full, 1)
attempt(full, 1, 2, 3)
attempt(full, 1, 2, 3, c=3, e=1)
attempt(plain, 1, 2, 3, 4)
attempt(plain, 1, 2, 3, 4, scale=1)
attempt(plain, 1, 2, dept=3)
attempt(plain, 1, 2, colour=3)
attempt(lambda: 0, 1)
attempt(lambda x, /: 0, x=1)
attempt(lambda: plain(*1))
attempt(lambda: plain(1, *2))
attempt(lambda: plain(**[1]))
attempt(lambda: plain(width=1, **{"width": 2}))
attempt(lambda: plain(**{1: 2}))
attempt(lambda: plain(*[1], *(2,), **{"depth": 3}, scale=4))
attempt(lambda: size_of(3))
print(repr(full.__doc__), full.__name__, full.__defaults__, full.__kwdefaults__, full.__module__)


def counter():
    count = 0

    def step(by=1):
        nonlocal count
        count += by
        return count

    return step


first, second = counter(), counter()
print(first(), first(5), second(), first.__qualname__, first.__closure__[0].cell_contents)
print([f() for f in [lambda: i for i in range(3)]], [f() for f in [lambda i=i: i for i in range(3)]])


def fresh_cells():
    groups = []
    for size in (1, 2):
        groups.append([lambda: n for n in range(size)])
    return [[f() for f in group] for group in groups]


print(fresh_cells())
total = 0


def add_to_total(amount):
    global total
    total += amount


def forgets_global():
    total += 1


def reads_too_early():
    def inner():
        return late

    inner()
    late = 1


def deletes():
    value = 1
    del value
    return value


add_to_total(3)
print(total)
attempt(forgets_global)
attempt(reads_too_early)
attempt(deletes)
attempt(lambda: missing_name)


def tagged(tag):
    print("making", tag)

    def decorate(function):
        print("applying", tag)
        return lambda *args: f"<{tag}>{function(*args)}</{tag}>"

    return decorate


@tagged("outer")
@tagged("inner")
def greet(name):
    return "hi " + name


print(greet("you"))


def shared_default(item, bucket=[]):
    bucket.append(item)
    return bucket


print(shared_default(1), shared_default(2))


def annotated(x: int, *rest: str, y: list[int] | None = None) -> dict[str, float]:
    unevaluated: undefined_type = 1
    return locals()


print(annotated.__annotations__, annotated(1))
size: int = 3
print(__annotations__)


def depth(n):
    return 0 if n == 0 else 1 + depth(n - 1)


print(depth(900))
attempt(depth, 5000)
print(eval("size * 2"), eval("a + b", {"a": 1}, {"b": 2}), eval("[size + k for k in range(2)]"))
space = {}
exec("def twice(x):\n    return 2 * x\nresult = twice(4)", space)
print(space["result"])
