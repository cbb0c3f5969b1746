# How arrays and their scalars print.
import warnings

import numpy as np
a = np.arange(6).reshape(2, 3)
f, b, u = a * 1.5, a > 1, a.astype(np.uint8)
z, s = np.zeros((0, 3)), np.array(5)

CASES = r"""
[np.float32(1e6), np.float32(999999), np.float16(1000), np.float64(1e16), np.float32(1e-4), np.float16(0.1), np.float64("nan"), np.float64(-0.0)]
np.array([1e6, 1e5], "f")
np.array([1e7, 1e6])
np.array([1000, 999], "e")
np.array([0.1, 33.3, 1e-5], "e")
np.array([1e100, 1, np.nan, -np.inf])
np.array([np.nan, np.inf])
np.array([1 / 3, -2, np.nan])
np.array(True), np.array([True]), np.array(1.0), s
str(np.array(1e-5, "f"))
np.arange(2000).reshape(2, -1)
print(np.arange(2400.0).reshape(8, 10, 30) / 7)
np.arange(40, dtype=np.int16)
np.arange(18, dtype=np.float32)
np.zeros(0, int), z
print(z, f, b, np.zeros((2, 1, 1, 2)))
f"{a} {s:.2f} {np.float32(0.1)} {np.True_} {a[1, 1]:03d}"
f"{a:.2f}"
np.array_str(f / 7, precision=1), np.array_repr(u, 12)
np.array2string(f / 7, precision=2, separator=", ")
np.array2string(f, formatter={"float_kind": "{:.3f}".format})
np.set_printoptions(precision=3); f / 7, np.array([1e-5, 1 / 3])
np.set_printoptions(suppress=True); np.array([1e-5, 1 / 3])
np.set_printoptions(sign="+"); f, a
np.set_printoptions(sign=" "); f, a
np.set_printoptions(sign="-", floatmode="fixed"); f
np.set_printoptions(floatmode="maxprec_equal"); f
np.set_printoptions(floatmode="unique"); f / 7
np.set_printoptions(threshold=4, edgeitems=1, linewidth=20); a, np.arange(4) * 10**9
np.get_printoptions()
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
