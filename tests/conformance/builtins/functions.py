import sys


class Box:
    size = 1

    def __init__(self):
        self.content = 2


class Squares:
    def __len__(self):
        return 3

    def __getitem__(self, position):
        return range(3)[position] ** 2


class Collector(list):
    write = list.append


def written(*values, **options):
    pieces = Collector()
    print(*values, file=pieces, **options)
    return pieces


print(1, "a", None, sep="-", end="!\n")
print(sys.stdout.write("বা\n"), sep=None, end=None, flush=True)

CASES = r"""
written(1, 2), written(sep="x", end="")
print(sep=1)
print(file=1)
print(color=1)
list(enumerate("ab", 1)), list(enumerate("ab", start=2**63 - 1)), list(zip("ab", range(9))), list(zip()), list(zip(*[(1, 2), (3, 4)]))
enumerate(1)
enumerate("a", "b")
zip(1, 2)
list(zip("a", "ab", strict=True))
list(zip("ab", "ab", "a", strict=True))
list(map(pow, [2, 3], [2, 2, 2])), list(filter(None, [0, 1, ""])), list(filter(str.isupper, "aB")), list(map(next, [iter([])]))
map(len)
list(map(1, [1]))
list(reversed("aé")), list(reversed((1, 2))), list(reversed(Squares())), list(Squares()), type(reversed([])).__name__
reversed({1})
reversed(iter([]))
next(iter([]), "end"), next(iter("a")), list(iter([3, 2, 1].pop, 3)), [type(iter(x)).__name__ for x in ([], (), "a", "é", range(1), {1})]
next(iter([]))
next([])
iter(1)
len(zip())
len(1)
len()
sum([1, 2], 3), sum([[1], [2]], []), sum(range(5), start=1), sum([2**63, 2**63]), sum([True, True])
sum(["a"])
sum(["a"], "")
sum(1)
min(3, 1, 2), max("abc"), max([], default=None), min([1, -2], key=abs), max(1, 1.0), min([(1, "b"), (1, "a")]), max(float("nan"), 1)
max([])
max()
max(1)
max(1, "a")
max(1, 2, default=0)
any([]), all([]), any(x > 1 for x in [1, 2]), all([1, 0]), abs(-2.5), divmod(7.5, 2)
abs("a")
divmod("a", 1)
isinstance(True, int), isinstance(1, (str, float)), isinstance(1, int | None), issubclass(bool, int), callable(len), callable(1)
isinstance(1, 1)
getattr(Box(), "size"), getattr(Box, "none", 0), hasattr(Box(), "content"), vars(Box()), [n for n in dir(Box()) if n[0] != "_"]
getattr(Box(), "none")
getattr(Box(), 1)
setattr(1, "a", 1)
vars(1)
sys.maxsize, sys.version_info >= (3, 10), sys.version_info.major, sys.version_info[:2], sys.float_info.epsilon, sys.float_info, sys.byteorder
sys.stdout.write(1)
sys.nonesuch
nonesuch
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
