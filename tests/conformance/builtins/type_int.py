class Meters(int):
    pass


class Three:
    def __index__(self):
        return 3

CASES = r"""
int(), int(3.9), int(-3.9), int(True), int(" -1_000 "), int("১২৩"), int(b"12"), int(Three())
int("ff", 16), int("0xff", 16), int("0b101", 0), int("z", 36), int("000", 0), int("10", base=2)
int(1e30), int(-2.0**63), int(2.0**63)
int("1.5")
int("")
int("1__0")
int("010", 0)
int("12", 1)
int(12, 10)
int(None)
int([1])
int(base=2)
int(float("nan"))
int(float("inf"))
int("1" * 5000)
str(10**5000)
2**64, -(2**63), 2**63 - 1 + 1, -(2**63) - 1, 3037000500 * 3037000500, -(-(2**63)), abs(-(2**63))
-(2**63) // -1, -(2**63) % -1, divmod(-7, 2), divmod(7, -2), divmod(-(10**30), 7)
10**30 / 10**10, 1 / 10**400, (2**53 + 1) / 1, 9007199254740993 / 3, 0 / -5
10**400 / 1
10**400 * 1.0
1 / 0
1 // 0
1 % 0
divmod(1, 0)
0**0, 2**-1, (-2) ** 3, (-1) ** (10**30 + 1), 0 ** (10**30), 10**-2
0**-1
pow(3, 200, 1000), pow(3, -1, 7), pow(-3, 3, -5), pow(2, 0, 1), pow(base=2, exp=3), pow(-3, -1, 7)
pow(2, -1, 4)
pow(2, 3, 0)
pow(2.0, 3, 5)
1 << 100, -1 << 64, -(2**70) >> 3, -1 >> 10**30, 0 << 10**30, 5 >> 64
1 << -1
-(2**70) & 0xFFFFFFFFFFFFFFFFFF, 2**70 | -5, 2**70 ^ -1, ~(2**64)
True & False, True | False, True ^ True, True & 3, True + True, -True, +True, abs(True)
2**53 + 1 == 2.0**53, 2**53 + 1 > 2.0**53, 10**400 > 1e308, 10**400 < float("inf"), 1 == 1.0
hash(2**61), hash(-1), hash(2**100) == hash(2.0**100), hash(1.5), hash(True), hash((1, 2))
round(15, -1), round(25, -1), round(-35, -1), round(5, 2), round(5, -30), round(True), round(10**20 + 1, -1)
round(5, 1.0)
(255).bit_length(), (-255).bit_count(), (0).bit_length(), (5).as_integer_ratio(), (5).real, (5).imag
(258).to_bytes(2), (258).to_bytes(3, "little"), (-128).to_bytes(1, signed=True), (0).to_bytes(0)
(256).to_bytes(1)
(128).to_bytes(1, signed=True)
(-1).to_bytes(1)
int.from_bytes(b"\x01\x02"), int.from_bytes([255, 255], "little", signed=True)
bin(-5), oct(8), hex(255), hex(2**70), bin(Three()), bin(0)
hex(1.5)
Meters(5), Meters("7") + 1, type(Meters(5)).__name__, type(Meters(5) * 2), [1, 2, 3][Meters(1)]
bool(), bool([]), bool("0"), bool(0.0), bool(2**70), str(True), f"{True:d} {True} {True:>5}"
1 + "a"
1 < "a"
(1).foo
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
