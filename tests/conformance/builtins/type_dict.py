def after(source):
    scope = {"x": {"a": 1, "b": 2}}
    exec(source, scope)
    return scope["x"]


class Doubling(dict):
    def __missing__(self, key):
        return key * 2


d = {"a": 1, "b": [2]}

CASES = r"""
dict(), dict(a=1), dict([(1, 2)], b=3), dict(["ab"]), dict(d) == d, dict.fromkeys("ab", 0), {1: "a", 1.0: "b", True: "c"}
dict(1)
dict([1])
dict([(1, 2, 3)])
dict({}, {})
d["z"]
d[(1, 2)]
d[[1]]
d.get("z"), d.get("a", 0), "a" in d, len(d), d | {"a": 0}, d != {}, Doubling()[4], Doubling().get(4), Doubling(a=1)
d.get("a", default=0)
d | [1]
d < d
d.keys(), d.values(), d.items(), list(reversed(d)), list(reversed(d.items())), len(d.values()), type(iter(d)).__name__
("b", [2]) in d.items(), ["a", 1] in d.items(), [2] in d.values(), d.items() == dict(d).items(), d.values() == d.values()
d.keys() & {"a", "z"}, sorted(d.keys() | ["z"]), {"a", "b"} - d.keys(), d.keys() == {"a", "b"}, d.keys() > {"a"}, d.keys().isdisjoint("z")
d.keys()[0]
after("x.pop('a'); x['a'] = 3"), after("x.popitem()"), after("x.setdefault('c', []).append(1)"), after("x |= [(1, 2)]"), after("x.update(b=0)")
{}.pop(1)
{}.pop(1, None)
{}.popitem()
after("del x['z']")
after("x['x'] = x"), after("x['v'] = x.values()"), after("for k in x: x[k] += 1"), after("v = x.keys(); x.clear(); x = v")
after("for k in x: x[k + k] = 1")
after("for k in x: del x[k]")
after("for k in reversed(x): x.clear()")
d.iteritems
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
