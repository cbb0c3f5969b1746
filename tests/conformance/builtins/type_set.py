def after(source):
    scope = {"x": set([1, 2, 3])}
    exec(source, scope)
    return scope["x"]


class Tags(set):
    pass


a, b = set([64, 3, 17, 8, 100, -1]), set([8, 33, 64, 1000, 5, 6, 7, 17])

CASES = r"""
set(), frozenset(), frozenset([2, 1]), Tags([1]), Tags(), a, b, set(range(0, 400, 17)), set([(1, 2), (2, 1), 0.5])
a | b, a & b, b & a, a - b, b - a, a ^ b, b ^ a, frozenset(a) | b, type(Tags(a) | b)
a.union([1], [2]), a.intersection([17, 8, 64], b), a.difference([3], [8]), a.symmetric_difference([3, 4]), a.copy()
a <= a, a < a, a >= set(), a < b, a == frozenset(a), a != b, a.issubset(range(-1, 101)), a.issuperset([3]), a.isdisjoint([4])
a | [1]
a < [1]
a[0]
set([[1]])
set(1)
{a}
set([1]) in {frozenset([1])}, hash(frozenset([1, 2])) == hash(frozenset([2, 1]))
after("x.add(0); x.discard(9); x.remove(2)"), after("x.pop()"), after("x |= {9}"), after("x &= {2, 9}"), after("x -= x"), after("x ^= {3, 4}")
after("x.update([7], [8]); x.difference_update([1]); x.intersection_update(range(8))")
after("x.remove(9)")
set().pop()
after("for i in x: x.add(i + 10)")
frozenset().add
set.add(frozenset(), 1)
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
