from collections import Counter, OrderedDict, abc, defaultdict, deque, namedtuple

Point = namedtuple("Point", "x, y", defaults=[0])


def after(x, source):
    exec(source, {"x": x})
    return x


class Table(abc.Mapping):
    def __getitem__(self, key):
        return {"a": 1}[key]

    def __iter__(self):
        return iter("a")

    def __len__(self):
        return 1


ordered = OrderedDict(a=1, b=2)

CASES = r"""
ordered, OrderedDict(), ordered.keys(), ordered.values(), ordered.items(), type(ordered), ordered.copy(), {"z": 0} | ordered
ordered == OrderedDict(b=2, a=1), ordered == {"b": 2, "a": 1}, isinstance(ordered, dict), OrderedDict.fromkeys("a"), list(reversed(ordered))
after(ordered.copy(), "x.move_to_end('a')"), after(ordered.copy(), "x.move_to_end('b', last=False)"), ordered.copy().popitem(last=False)
OrderedDict().popitem()
after(ordered.copy(), "for k in x: x[k + k] = 1")
ordered.shape
after(defaultdict(list), "x[1].append(2)"), defaultdict(int, a=1).copy(), defaultdict(int).get(1), defaultdict(int) | {1: 2}
defaultdict()[1]
defaultdict(1)
Point(1), Point(y=1, x=2).x, Point(1, 2)._replace(y=5), Point(1, 2)._asdict(), Point._make("ab"), Point._fields, Point(1, 2) == (1, 2), Point
Point()
Point(1, 2, 3)
Point(1).z
setattr(Point(1), "x", 2)
Point(1)._replace(z=1)
namedtuple("P", "a a")
namedtuple("P", "a def a", rename=True)._fields
Counter("abbccc"), Counter(), Counter("abb").most_common(1), Counter("a")["z"], Counter(a=2).total(), list(Counter(a=2, b=0).elements())
Counter("aab") + Counter("bc"), Counter("aab") - Counter("bc"), Counter("aab") & Counter("ab"), Counter(a=0) == Counter(), -Counter(a=-1)
after(Counter("a"), "x.update('ab'); x.subtract(b=2); x['c'] += 1"), after(Counter("a"), "x += x")
deque("abc", maxlen=2), after(deque([1]), "x.appendleft(0); x.extend([2, 3]); x.rotate(1); x.popleft()"), deque("ab")[-1], deque("a") == deque("a")
after(deque([1, 2], 2), "x.appendleft(0)"), list(reversed(deque("ab"))), len(deque()), deque("a") + deque("b"), type(deque())
deque().pop()
deque("a")[1]
deque("a")[0:1]
after(deque([1]), "for i in x: x.append(i)")
[isinstance(x, abc.Sequence) for x in ([], "a", {}, range(1))], [isinstance(x, abc.Iterable) for x in (1, {}, zip())], isinstance([], abc.Hashable)
isinstance(ordered, abc.Mapping), isinstance(len, abc.Callable), Table().get("z"), "a" in Table(), dict(Table()), Table() == {"a": 1}
abc.Sized()
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
