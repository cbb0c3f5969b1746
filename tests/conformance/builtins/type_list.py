def after(source, items=None):
    scope = {"x": list(range(6)) if items is None else items}
    exec(source, scope)
    return scope["x"]


class Stack(list):
    def top(self):
        return self[-1]


class Pair(tuple):
    def __new__(cls, a, b):
        return super().__new__(cls, (a, b))


class Meddler:
    def __init__(self, victim):
        self.victim = victim

    def __eq__(self, other):
        self.victim.clear()
        return False


def meddle(operation):
    victim = []
    victim += [Meddler(victim), Meddler(victim), 3]
    return operation(victim), victim


nan = float("nan")

CASES = r"""
list(), list("ab"), list({1: 2}), tuple([1]), tuple(), (1, 2) + (3,), [0] * 3, 2 * (1, 2), [1] * -1, [] * 10**12
list(1)
list([], [])
list(iterable=[])
[1, 2, 3][-1], (1, 2, 3)[::-1], [1, 2, 3][-100:100], [1, 2, 3][10**30:], [1, 2, 3][True], [1, 2, 3][:: -(10**30)]
[1][1]
(1,)[-2]
[1]["a"]
(1,)[0, 0]
[1][0.0:]
[1] + (2,)
(1,) + [2]
[1] * 1.5
[1, 2] < [1, 3], (1, 2) < (1,), [1] == (1,), [[1]] >= [[1]], () != (), [nan] == [nan]
[1] < ["a"]
[1] < (1,)
[1, 2, 1].index(1, 1), (1, 2, 1).count(1.0), [1, 2, 1].index(1, -1), 2 in (1, 2), [] in [[]]
[1].index("a")
(1,).index(2)
[1, 2].index(2, 0, 1)
after("x[1:3] = 'abc'"), after("x[4:1] = [9]"), after("x[::2] = x[1::2]"), after("x[::-1] = x"), after("x[:] = []"), after("x[1:] = x")
after("x[::2] = [1]")
after("x[1:2] = 1")
after("x[::2] = 1")
after("x[6] = 1")
after("del x[6]")
after("x[0] = 1", (1,))
after("del x[::2]"), after("del x[-1]"), after("del x[4:0:-3]"), after("x += 'a'"), after("x *= 0"), after("x.extend(x)", [1, 2])
after("x += 1")
after("x.insert(-100, 'a'); x.insert(100, 'b'); x.insert(-1, 'c')"), after("x.pop(); x.pop(0); x.remove(2); x.reverse()")
[].pop()
[1].pop(3)
[1].pop("a")
[].remove(1)
[].append()
[].append(1, 2)
[].insert(1)
[].sort(len)
[].shape
after("x.append(x)", [1]), after("x[0].append(x)", ([],)), after("for i in x: x.remove(i)")
after("y = x; x = []\nfor i in reversed(y): x.append(i); y.clear()")
after("x.sort(key=lambda i: i % 3)"), after("x.sort(key=lambda i: i % 3, reverse=True)"), after("x.sort(key=lambda i: len(x) - i)")
after("x.sort(key=x.append)")
after("x.sort(key=lambda i: x.append(i) or i)")
sorted([3, nan, 1, 2]), sorted("bca", reverse=True), sorted([(1, "b"), (1, "a"), (0, "z")]), sorted([True, 0.5, -1])
sorted([(i * 7919) % 1009 for i in range(1009)]) == list(range(1009)), sorted(range(200), key=lambda i: i % 2)[98:102]
sorted([1, "a"])
sorted([2, 1, None])
sorted([1], len)
meddle(lambda x: 1 in x), meddle(lambda x: x.count(1)), meddle(lambda x: x == [1, 2, 3])
Stack("ab").top(), Stack("ab"), type(Stack()[:]), Pair(1, 2), type(Pair(1, 2) + ()), Pair(1, 2) == (1, 2)
hash([1])
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
