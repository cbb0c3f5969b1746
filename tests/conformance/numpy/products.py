# matmul, dot, einsum and linear algebra.
import warnings

import numpy as np
a = np.arange(6).reshape(2, 3)
f, b, u = a * 1.5, a > 1, a.astype(np.uint8)
z, s = np.zeros((0, 3)), np.array(5)

CASES = r"""
a @ a.T
a @ a
a @ 2
a[0] @ f[0]
b @ b.T
u @ (u.T * 50)
np.ones((2, 3, 4)) @ np.ones((5, 3, 4, 5))
(np.ones((2, 1, 3, 4)) @ np.ones((5, 4, 6))).shape
a[::-1, ::-1] @ f.T
a.dot(a)
np.dot(a, 2)
np.dot(np.ones((2, 3, 4)), np.ones((5, 4, 6))).shape
np.inner(a, a)
np.outer(a[0], f[1])
np.tensordot(a, a)
np.tensordot(a, a, 1)
np.tensordot(a, a, (0, 0))
np.trace(a)
np.kron(a, [1, 10])
np.cross([1, 2, 3], a)
np.vdot(a, a)
np.convolve([1, 2, 3], [0, 1], "same")
np.polyval([1, 0, 2], a)
np.einsum("ij,kj", a, a)
np.einsum("ij->", a)
np.einsum("ij->ji", a).base is a.base
np.einsum("ii->i", a[:, :2])
np.einsum("...j,j->...", f, a[0])
np.einsum("ij->i", u)
np.einsum("ij,jk", a, a)
np.einsum("i", a)
np.einsum("ijk", a)
np.einsum("ij->k", a)
np.einsum("ij->ii", a)
np.einsum("ii", a)
np.einsum("ij,", a)
np.einsum("ij", a, a)
np.einsum("i1", a)
np.einsum("i.", a)
np.einsum("...j->j", a)
np.einsum("ij-", a)
np.einsum("ij,k,j->ik", a, a[0], np.ones(2))
np.linalg.norm(a)
np.linalg.norm(a, axis=1, keepdims=True)
np.linalg.norm(a, 1), np.linalg.norm(a[1], np.inf)
m = [[1, 2], [3, 4]]; np.linalg.det(m)
np.linalg.inv(m)
np.linalg.solve(m, [5, 6])
np.linalg.inv([[1, 2], [2, 4]])
np.linalg.inv(a)
np.linalg.matrix_power(m, 5)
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
