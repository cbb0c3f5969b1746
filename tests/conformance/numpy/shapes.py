# Views, copies and the strides that they get.
import warnings

import numpy as np
a = np.arange(6).reshape(2, 3)
f, b, u = a * 1.5, a > 1, a.astype(np.uint8)
z, s = np.zeros((0, 3)), np.array(5)

CASES = r"""
a.reshape(4)
a.reshape(4, -1)
a.reshape(-1, 4)
a.reshape(-1, -1)
a.reshape(2.0, 3)
a.reshape()
z.reshape(0, -1)
z.reshape(3, 0, 2)
a.T.reshape(6, copy=False)
a.reshape(3, 2, order="F")
a.T.reshape(1, 3, 1, 2, 1).strides
a.T.reshape(6).base is None
a.T.ravel("K")
a.flatten("F")
a[:, ::-1].ravel()
a.T.copy()
np.copy(a.T)
a.T + 1
a.T + a.T.copy()
a.T.astype(float)
np.asfortranarray(a)
np.ascontiguousarray(a) is a
a.T.flags
c = a.copy(); c.shape = (3, 2); c
a.transpose(0)
a.transpose(0, 0)
a.transpose(0, 2)
a.swapaxes(0, 3)
np.moveaxis(np.zeros((2, 3, 4)), 0, -1).strides
a.squeeze(0)
a[None, :, :1].squeeze()
np.expand_dims(a, (0, 3))
np.expand_dims(a, 4)
np.broadcast_to(a, (3, 3))
np.broadcast_to(a[0], (2, 3))
np.broadcast_shapes((2, 1), (1, 3), (4,))
np.broadcast_arrays(a, 1)
a.mT
a.diagonal(1)
a.view(np.int32)
a.T.view(np.int32)
a.view(3, 2)
np.flip(a)
np.rot90(a)
np.shares_memory(a[:, 0], a[:, 1]), np.may_share_memory(a[:, 0], a[:, 1])
np.lib.stride_tricks.as_strided(a, (2, 2), (8, 8))
np.lib.stride_tricks.sliding_window_view(np.arange(5), 3)
np.concatenate([])
np.concatenate([s, s])
np.concatenate([a, a[0]])
np.concatenate([a, a.T])
np.concatenate([a.T, f.T])
np.concatenate([a, a], None)
np.stack([a, a.T])
np.stack([a, a], -1)
np.vstack([a, a[0]])
np.hstack([a, a])
np.dstack([a, a]).shape
np.column_stack([[1, 2], [3, 4]])
np.split(a, 4)
np.array_split(a, 2, 1)
np.repeat(a, [1, 2], 0)
np.repeat(a, [1, 2])
np.tile(a, (2, 1))
np.roll(a, 1)
np.roll(a, 1, 1)
np.pad(a, 1)
np.pad(a[0], (4, 2), "reflect")
np.pad(a[0], 4, "symmetric")
np.append(a, 9)
np.insert(a, 1, 9, 1)
np.delete(a, 1, 1)
np.resize(a, (2, 4))
np.atleast_3d(a[0]).shape
np.r_[1:3, 9, [0.5]]
np.c_[a, [7, 8]]
names = {}; exec("from numpy import *", names); names["hstack"](([1], [2]))
np.delete(a, 3, 1)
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
