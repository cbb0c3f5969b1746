def attempt(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "->", type(error).__name__, error)


class Vector:
    def __init__(self, *items):
        self.items = list(items)

    def __repr__(self):
        return f"Vector{tuple(self.items)}"

    def __add__(self, other):
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector(*(a + b for a, b in zip(self, other)))

    def __rmul__(self, factor):
        return ("rmul", factor)

    def __matmul__(self, other):
        return sum(a * b for a, b in zip(self, other))

    def __isub__(self, amount):
        self.items = [item - amount for item in self.items]
        return self

    def __neg__(self):
        return Vector(*(-item for item in self))

    def __eq__(self, other):
        return isinstance(other, Vector) and self.items == other.items

    def __lt__(self, other):
        return "less"

    def __len__(self):
        return len(self.items)

    def __getitem__(self, key):
        return self.items[key] if isinstance(key, int) else key

    def __call__(self, *args, **kwargs):
        return args, kwargs

    def __format__(self, spec):
        return f"<{spec}>"


class Special(Vector):
    def __radd__(self, other):
        return "subclass first"


class Index:
    def __index__(self):
        return 2


class Liar:
    def __bool__(self):
        return 1

    def __len__(self):
        return -1

    def __repr__(self):
        return 3

    def __iter__(self):
        return 4

    def __hash__(self):
        return "5"


v = alias = Vector(1, 2)
v -= 1
print(v is alias, v)
v += v
print(v is alias, v)
for source in """
v + v; v + 1; 1 + v; v + Special(); 2 * v; [0] * v; v * 2; v @ v; -v; +v; abs(v); v ** 2
v == Vector(0, 2); v != Vector(0, 2); v < 1; 1 > v; v <= v; hash(v); bool(Vector()); 2 in v; list(v)
v[1:2, ..., None]; v[::-1]; v[(*'ab',)]; v(1, k=2); format(v, '3d'); list(reversed(v)); divmod(v, 1)
'abc'[Index()]; [1] * Index(); range(9)[Index():]; float(Index()); 'a' * 1.5; 'a' + 1; [1] + (2,)
bool(Liar()); len(Liar()); repr(Liar()); iter(Liar()); hash(Liar()); 1 in Index(); len(1); None + 1
None < 1; Index()[0]; int[0]; Index()(); {[]: 1}; {}[(1, 'a')]; [1][1.0]; (1,)[:'a']; [][::0]
9223372036854775807 + 1; -9223372036854775808 - 1; 4294967296 * 4294967296; -(-9223372036854775808)
-7 // 2; -7 % 2; 7 % -2; -9223372036854775808 // -1; 1 / 3; 9007199254740993 / 1; 1 // 0; 1.0 / 0
9007199254740993 == 9007199254740992.0; 1 == 1.0 == True; {1: 'a', 1.0: 'b', True: 'c'}; 6 & -4 ^ 1
hash(-1); hash(2**61); hash(1.5); hash(-0.001); hash((1, 2.5, ())); hash(frozenset({1, 2})); hash(None)
hash(range(1, 5)); hash(1e300); float('nan') == float('nan'); 'é' < 'z'; 0x_ff + 0o7 + 0b11 + 1_0.e1
int | str | None; dict[str, list[int]]; tuple[int, ...]; list[int]([1]); type(None)(); type(...)
""".replace("\n", ";").split(";"):
    if source.strip():
        attempt(source.strip())
