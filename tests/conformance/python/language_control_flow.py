for n in range(2, 8):
    for divisor in range(2, n):
        if n % divisor == 0:
            break
    else:
        print("prime", n)

n = 0
while n < 5:
    n += 1
    if n % 2:
        continue
    print("even", n)
else:
    print("done")


def noisy(value):
    print("evaluated", value)
    return value


print(noisy(1) < noisy(2) < noisy(0) < noisy(9))
print(noisy(0) or noisy("") or noisy([3]), noisy(1) and noisy(None) and noisy(2))
print(noisy("a") if not (noisy(0) or noisy(1) and noisy(0)) else noisy("b"))
print(1 in [1] != 2, 3 not in (1, 2), None is None is not True, -(2**2), 2**-1, 2**3**2, ~5 + 1)

a, (b, *c), [d] = 1, "xyz", {4}
*init, last = range(4)
first, *middle, end = "ab"
print(a, b, c, d, init, last, first, middle, end)
a = b = []
a += [1]
a, b[0] = b[0], a is b
print(a, b)
for bad in (1, [1], [1, 2, 3], None):
    try:
        x, y = bad
    except (TypeError, ValueError) as error:
        print(error)
try:
    x, *y, z = [1]
except ValueError as error:
    print(error)

table = {"k": [1, 2]}
noisy(table)[noisy("k")][noisy(0)] += noisy(10)
del table["k"][1], a
print(table, "a" in globals())
print([*"ab", 1, *()], (*[1], 2), {**{1: 2}, 1: 3, **{"x": 0}}, {*[3, 1], 2})
print({100, 7, 23, 8, 64}, {(1, 2), (0, 5), 2.5, -1, None}, {n * 37 % 101 for n in range(12)})

x = "outer"
print([(x, y) for x in range(3) if x for y in range(x) if y != 1], x)
print({k: [v * k for v in range(k)] for k in range(3)})
print([half for v in range(6) if (half := v // 2) > 1], half)
print(any((found := v) > 2 for v in range(9)), found)
while (n := n - 2) > 0:
    print(n)


def leave(way):
    for step in range(2):
        try:
            try:
                if way == "break":
                    break
                if way == "continue":
                    continue
                if way == "return":
                    return noisy("result")
                if way == "raise":
                    raise KeyError(step)
            finally:
                print("inner", way, step)
        except KeyError as error:
            print("caught", error)
            continue
        else:
            print("else")
        finally:
            print("outer", way, step)
    return "end"


for way in ("break", "continue", "return", "raise", "none"):
    print(leave(way))


def overrides():
    for _ in range(2):
        try:
            raise ValueError
        finally:
            break
    try:
        return 1
    finally:
        return 2


print(overrides())


class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


def classify(subject):
    match subject:
        case None | True:
            return "constant"
        case 0 | -1.5 | "zero" as literal:
            return f"literal {literal}"
        case int(number) if number > 9:
            return "large"
        case []:
            return "empty"
        case (batch, 3, *rest):
            return f"batch {batch} {rest}"
        case [[inner], _]:
            return f"nested {inner}"
        case {"kind": "conv", "size": size, **others}:
            return f"conv {size} {others}"
        case Point(0, y=height):
            return f"axis {height}"
        case str() | Point():
            return "other"
        case _:
            return "unknown"


subjects = [None, 1, 0, 12, (), (8, 3, 4, 4), [[5], 6], {"kind": "conv", "size": 3, "p": 1}, "ab"]
for subject in [*subjects, Point(0, 2), Point(1, 2), {}]:
    print(classify(subject))
match = [1]
match[0] = 2
print(match)
