# Reading and writing through subscripts.
import warnings

import numpy as np
a = np.arange(6).reshape(2, 3)
f, b, u = a * 1.5, a > 1, a.astype(np.uint8)
z, s = np.zeros((0, 3)), np.array(5)

CASES = r"""
a[2]
a[0, 0, 0]
a[1.5]
a[..., ...]
a[f]
a[[0, 5]]
a[[0, 1], [0, 1, 2]]
a[np.array([True])]
a[::0]
s[0]
s[()]
s[...]
a[[]]
a["a"]
a[True]
a[:, [0, 1]]
a[None]
a[:, None]
a[5:]
a[::5]
a[::-1, ::-2]
z[[5]]
a[b]
a[1, [True, False, True]]
a[[[0], [1]], [0, 2]]
a[-1, -1]
a[0].base is a.base
a[np.array(1)].base
t = np.arange(24).reshape(2, 3, 4); t[0, :, [1, 2]]
t[:, [0, 1], [1, 2]]
t[[0, 1], ..., [1, 2]]
t.T[[1, 0]]
t[np.ix_([1], [0, 2], [1, 3])]
c = a.copy(); c[0] = [1, 2]; c
c[0, 0] = np.ones(2); c
c[[0, 1]] = [1, 2]; c
c[b] = [1, 2]; c
c[b] = a; c
c[0] = [[1, 2, 3]]; c
c[0] = np.nan; c
c[0] = 2.9; c
c[b] = -1; c
c[[0, 0], 1] += 1; c
c[1, [0, 2]] = 7, 8; c
c[:] = c[::-1]; c
u[0] = 300; u
del c[0]; c
c.flat[[0, 5]] = 9; c, list(c.flat)
r = np.broadcast_to(a, (2, 2, 3)); r[0] = 1; r
r += 1; r
r.flags
r.fill(0)
c.setflags(write=False); c[0][0] = 1; c
np.take(a, [9])
np.take(a, [2, -1], 1)
np.take(a, [7], mode="wrap")
np.nonzero(a)
np.where(b)
np.where(b, a, 0.5)
np.where(b, a, np.ones(2))
np.argwhere(b)
np.take_along_axis(a, np.array([[2], [0]]), 1)
np.unravel_index(4, (2, 3))
np.ravel_multi_index((1, 2), (2, 3))
list(np.ndenumerate(a[0]))
c = a.copy(); c.flat = [1, 2]; c
c[[0, 9]] = [1, 2]; c
np.where(np.True_)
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
