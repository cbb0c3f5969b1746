inf, nan = float("inf"), float("nan")


class Celsius(float):
    pass

CASES = r"""
float(), float(3), float(" -1_0.5e1 "), float(".5"), float("5."), float("-Infinity"), float("NAN"), float("1e999")
float("abc")
float("")
float("1e")
float(None)
float(10**400)
0.1 + 0.2, 1e15, 1e16, 1.5e300, 0.0001, 0.00001, -0.0, 5e-324, 123456789012345680.0, 1 / 3
7.5 // 2, -7.5 // 2, 7.5 % -2, -7.5 % 2, divmod(1.0, 0.1), 0.0 % -1, -0.0 // 1, 1 % inf, -1 % inf, inf // 1
1.0 / 0
1.0 // 0
1.0 % 0
divmod(1.0, 0)
2.0**0.5, (-8.0) ** 3, inf**0, nan**0, 1.0**nan, (-inf) ** 0.5, 0.0**0, 2 ** 0.5
0.0**-1
10.0**400
1e308 * 10, inf - inf, nan == nan, nan != nan, nan < 1, [nan] == [nan], 1 <= 1.0
round(0.5), round(1.5), round(-2.5), round(1e20), round(2.675, 2), round(0.125, 2), round(-0.001, 1)
round(1250.0, -2), round(1250.01, -2), round(1350.0, -2), round(1.5, 400), round(1.5, -400), round(inf, 2), round(1.5, 0)
round(inf)
round(nan)
round("a")
(0.75).as_integer_ratio(), (1e20).as_integer_ratio(), (2.0).is_integer(), inf.is_integer(), (1.5).real
(0.1).hex(), (-2.0).hex(), (0.0).hex(), (5e-324).hex()
Celsius(1.5), Celsius("2") * 2, type(-Celsius(1)), f"{Celsius(1):.2f}", Celsius(1) == 1, sum([Celsius(1), 2])
1.5 & 1
sum([0.1] * 10), sum([1e100, 1.0, -1e100]), sum([1, 0.1, 2, 0.2]), sum([], 0.5), sum([inf, 1.0]), sum([-0.0], -0.0)
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
