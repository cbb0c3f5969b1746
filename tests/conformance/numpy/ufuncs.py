# Promotion, ufunc arguments, scalars and floating-point warnings.
import warnings

import numpy as np
a = np.arange(6).reshape(2, 3)
f, b, u = a * 1.5, a > 1, a.astype(np.uint8)
z, s = np.zeros((0, 3)), np.array(5)

CASES = r"""
a + np.ones(2)
np.add(a, a, out=np.ones(2))
c = np.ones(3); c += a; c
c = a.copy(); c += 1.5; c
c = a.copy(); c /= 2; c
np.add(f, 1, dtype=int)
np.add(a, a, out=3)
np.add(a)
np.add(a, a, foo=1)
c = np.zeros((2, 3)); np.add(a, 1, out=c) is c, c
np.divide(1, a, out=np.zeros((2, 3)), where=a != 0)
np.add(a, 1, dtype=np.float32)
c = np.arange(5); c[1:] += c[:-1]; c
b - b
-b
+b
f & f
~b
a << 2
a ** -1
b ** b
b // b
b / b
b ** 2
b + b
np.floor(a)
np.round(b)
np.reciprocal(a + 1)
(-f) ** 0.5
f ** -1
np.sqrt(u)
np.exp(a.astype(np.int16)).dtype
np.arctan2(u, a.astype(np.int8)).dtype
np.sign([-2.0, 0.0, np.nan])
np.cbrt([8, -27])
np.round([1234, 1250, 1350], -2)
np.round(f / 7, 2)
np.round(np.float16(1000), 2)
divmod(a, 4)
u + 300
u + 255
u == 300
u / 300
u + np.int64(1)
u * 0.5
u.astype(np.float32) + 1.5
u.astype(np.float32) + np.float64(1.5)
a.astype(np.int32) + np.float32(1)
a + 2**70
f + 2**70
a < 2**70
np.float16(1) + 70000
a // 0
a % 0
f // 0
a / 0
np.log(a - 1)
np.exp(f * 1000)
np.array([-128], np.int8) // -1
-a // 4, -a % 4
np.int8(100) + np.int8(100)
np.int8(100) * 2
np.float64(1) / 0
np.int64(1) // 0
-np.uint8(1)
np.float32(1e30) * 1e30
np.True_ + 1
np.int8(1) / 0.0
1.5 + np.float64(2)
2 ** np.int64(3)
[1, 2] * np.int64(2)
np.int64(2) * [1, 2]
round(np.float64(2.5))
round(np.float32(2.55), 1)
isinstance(np.float64(1), float), isinstance(np.float32(1), float), isinstance(np.int64(1), np.integer)
{np.int64(3): 1}[3]
(a[0, 0] == 0) is np.True_
np.float64(2).is_integer()
np.int64(1)[0]
sum(a[1])
"%.2f %d" % (f[0, 1], a[1, 1])
list(range(a[1, 0]))
np.float32("1.5")
np.uint8(300)
a == None
a == np.ones(2)
a + [1, 2, 3]
bool(a)
bool(z)
float(np.ones(1))
a.item()
a.item(4), a.item(1, 0)
len(s)
iter(s)
hash(a)
4 in a
np.clip(u, -1, 300)
np.clip(a, 1, 2.5)
a.clip(max=2)
np.add.reduce(a)
np.maximum.accumulate([1, 3, 2])
np.multiply.outer([1, 2], [3, 4])
c = np.zeros(3); np.add.at(c, [0, 0, 2], 1); c
np.add, np.abs.__name__
old = np.seterr(divide="raise"); old, np.geterr()
1 / np.zeros(1)
np.seterr(all="ignore") and 1 / np.zeros(1)
np.array([-4.0, 4.0]) % 2, np.array([-4.0, 4.0]) % -2
np.rad2deg(np.float32([1, 3])).tolist()
np.gcd(a, 4)
np.gcd(f, 4)
np.add.accumulate(s)
a == object(), a != "text"
"""

for case in CASES.strip().splitlines():
    print(">>>", case)
    *steps, last = case.split("; ")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            exec("\n".join(steps))
            value = eval(last)
            print(repr(value), getattr(value, "strides", ""))
        except Exception as error:
            print(type(error).__name__, error)
    for warning in caught:
        print(warning.category.__name__, str(warning.message).split(" (Triggered")[0])
