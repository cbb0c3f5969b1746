# Making arrays, and the dtype objects.
import warnings

import numpy as np
a = np.arange(6).reshape(2, 3)
f, b, u = a * 1.5, a > 1, a.astype(np.uint8)
z, s = np.zeros((0, 3)), np.array(5)

CASES = r"""
np.zeros(-1)
np.zeros(2, 3)
np.zeros(2.0)
np.zeros(2, "foo")
np.ones((2, 2), order="F")
np.array([[1, 2], [1]])
np.array([1, [2]])
np.array([[[1], [2]], [[1], [2, 3]]])
np.array([300], "u1")
np.array([np.nan], int)
np.array([1e10], "e")
np.array([1], copy=False)
np.array([np.float32(1), 2.0])
np.array([a[0], range(3)])
np.array([True, 2])
np.array([1, 2], ndmin=3)
np.array([])
np.array([[], []])
np.asarray(a) is a
np.full(2, 300, "u1")
np.full((2, 2), [1, 2])
np.full_like(a, 2.5)
np.zeros_like(f.T)
np.empty((2, 3)).shape
np.arange(0, 1, 0)
np.arange(0, 1, 0.3)
np.arange(0, 2, 0.5, dtype=int)
np.arange(5, 0, -2)
np.arange(3, dtype=np.float32)
np.linspace(0, 1, -1)
np.linspace(0, 1, 4, endpoint=False, retstep=True)
np.linspace([0, 1], 5, 3)
np.linspace(-1, 5, 5, dtype=int)
np.logspace(0, 2, 3)
np.eye(2, 3, 1, int)
np.identity(2)
np.diag([1, 2], -1)
np.tril(a)
np.triu(f, 1)
np.meshgrid([1, 2], [3, 4, 5])
np.indices((1, 2))
np.fromfunction(lambda i, j: i + j, (2, 2))
np.vectorize(lambda x: x + 0.5)(a)
np.apply_along_axis(sum, 0, a)
np.array([np.nan, 1e30]).astype(int)
np.array([300.0, -1.5]).astype("u1")
f.astype(int, casting="safe")
np.array(1.00048828125 + 2**-30).astype(np.float16)
a.astype(int, copy=False) is a
a.tolist(), a.nbytes, a.itemsize
u.tobytes()
np.dtype("f4"), np.dtype(int), np.dtype("<i2"), np.dtype("?"), str(f.dtype)
a.dtype == np.int64, a.dtype == "int64", a.dtype == int, a.dtype != float, a.dtype == "foo"
type(a.dtype), type(a), np.bool_
f.dtype.kind, f.dtype.char, f.dtype.str, f.dtype.type
np.result_type(np.int8, np.uint8), np.result_type(u, 1.0), np.promote_types("i4", "f2")
np.can_cast(np.int64, np.float32), np.can_cast(np.int64, np.float32, "same_kind")
np.issubdtype(a.dtype, np.integer), np.issubdtype(float, np.floating)
np.finfo(np.float32), np.finfo(float).eps, np.iinfo(np.int8)
print(np.finfo(np.float32), np.iinfo(np.int8))
np.float
np.NaN
str(np.ndarray[int])
np.int64(-3).bit_count()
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
