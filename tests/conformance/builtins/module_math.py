import math
from math import inf, nan

CASES = r"""
math.pi, math.e, math.tau, math.sqrt(2), math.exp(1), math.log(8, 2), math.log(10**400), math.log2(2**80), math.log10(1000), math.log1p(1e-20)
math.sin(1), math.cos(math.pi), math.tanh(0.5), math.atan2(-0.0, -1), math.erf(1), math.gamma(5), round(math.lgamma(10), 10), math.degrees(1)
math.sqrt(inf), math.exp(-inf), math.log(inf), math.sqrt(nan), math.pow(2, 3), math.pow(nan, 0), math.fmod(-7, 2), math.copysign(1, -0.0)
math.sqrt(-1)
math.log(0)
math.log(-(10**400))
math.log(2, 1)
math.exp(1000)
math.sin(inf)
math.pow(0, -1)
math.pow(-1, 0.5)
math.pow(10, 400)
math.gamma(0)
math.fmod(1, 0)
math.sqrt("a")
math.sqrt([4])
math.sqrt()
math.floor(-1.5), math.ceil(1.2), math.trunc(-1.7), math.floor(10**30), math.ceil(True), math.floor(1e20)
math.floor(nan)
math.floor("a")
math.trunc("a")
math.isclose(0.1 + 0.2, 0.3), math.isclose(0, 1e-12), math.isclose(0, 1e-12, abs_tol=1e-9), math.isclose(inf, inf), math.isnan(nan), math.isfinite(1)
math.fsum([0.1] * 10), math.fsum([1e100, 1, -1e100, 5e-324]), math.fsum([]), math.fsum([inf, 1]), math.prod((2, 3, 4)), math.prod([], start=1.5)
math.fsum([inf, -inf])
math.hypot(3, 4), math.hypot(1, 1, 1), math.hypot(), math.hypot(1e308, 1e308), math.hypot(nan, inf), math.dist((0, 0), (1, 2))
math.frexp(8), math.ldexp(1, -1074), math.modf(-1.25), math.ulp(1), math.nextafter(1, 2), math.remainder(7, 4)
math.factorial(25), math.comb(50, 25), math.comb(2, 3), math.perm(5, 2), math.perm(4), math.gcd(12, -18, 8), math.gcd(), math.lcm(4, 6), math.isqrt(10**41)
math.factorial(-1)
math.factorial(2.0)
math.comb(-1, 1)
math.isqrt(-1)
math.square
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
