# Arrays and tensors together.
import warnings

import numpy as np
import torch

t, a = torch.ones(2), np.ones(2)
w = torch.ones(2, requires_grad=True)

CASES = r"""
t + a
a + t
t * a
a * t
a - t
a / t
t @ a
a @ t
t == a
a == t
a < t
t ** a
w + a
c = t.clone(); c += a; c
np.float64(2) * t
np.float32(2) * w
t + np.int64(1)
np.exp(t)
np.isnan(t)
np.argmax(t)
np.reshape(t, (2, 1))
np.concatenate([t, t])
np.allclose(t, a)
np.array(t)
np.asarray(t).base
np.array([t[0], t[1]])
np.array([w[0]])
np.shape(t)
np.zeros(2, dtype=torch.float32)
w.numpy()
w.numpy(force=True)
t.bfloat16().numpy()
t.to("meta").numpy()
t.to("meta").numpy(force=True)
t.numpy().flags.owndata
torch.arange(6).view(2, 3).t().numpy()
torch.ones(1).expand(3).numpy()
torch.tensor(2).numpy()
c = torch.zeros(3); c.numpy()[1:] += 2; c, c._version
n = np.zeros((2, 3)); torch.from_numpy(n.T)[0] = 1; n
torch.from_numpy(n[::-1])
torch.from_numpy(np.broadcast_to(a, (2, 2))).stride()
torch.tensor(n.T).stride()
torch.tensor([np.float32(1), np.float32(2)])
torch.tensor(np.int16(3))
torch.zeros(np.int64(2))
t[np.array([0, 1])]
t[np.array([True, False])]
t[np.int64(1)]
a[torch.tensor([0, 1])]
a[torch.tensor(0)]
a[:] = t * 3; a
t[:] = a; t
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
