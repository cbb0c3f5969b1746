import functools
import operator as op
from functools import cached_property, cmp_to_key, lru_cache, partial, reduce


@lru_cache(maxsize=None)
def fibonacci(n):
    "Counts rabbits."
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@lru_cache(2)
def square(n):
    return n * n


@functools.total_ordering
class Version:
    def __init__(self, number):
        self.number = number

    def __eq__(self, other):
        return self.number == other.number

    def __lt__(self, other):
        return self.number < other.number

    @cached_property
    def label(self):
        print("computed")
        return f"v{self.number}"

    @functools.cache
    def __hash__(self):
        return 1


one, two = Version(1), Version(2)

CASES = r"""
reduce(op.mul, (2, 3, 4)), reduce(op.add, [], 0), partial(pow, 2)(5), partial(int, base=2)("11"), partial(partial(max, 1), 2, key=abs)
reduce(op.add, [])
reduce(op.add, 1)
partial(1)
fibonacci(90), fibonacci.cache_info(), fibonacci.__name__, fibonacci.__doc__
[square(n) for n in (1, 2, 1, 3, 2)], square.cache_info()
square([])
functools.wraps(len)(lambda: 0).__name__, functools.wraps(Version.__eq__)(lambda: 0).__qualname__
one <= two, one > two, one >= one, two >= one, one.label, one.label
sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a))
op.sub(1, 2), op.truediv(1, 2), op.and_(6, 3), op.neg(1), op.lt(1, 2), op.not_([]), op.iadd([1], "a"), op.getitem("ab", 1), op.index(True)
op.itemgetter(1, 0)("ab"), op.attrgetter("number.real")(two), op.methodcaller("split", ",")("a,b"), op.itemgetter(1), op.add
op.index(1.0)
op.add(1)
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
