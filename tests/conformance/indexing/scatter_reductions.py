import warnings

import torch
from torch import nn
from torch import tensor as T


def check(case):
    """Runs one case on fresh tensors and prints its result, warnings or error."""
    global x, i, v, s, w, m
    x = torch.tensor([[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]])
    i = x.long()
    v = torch.arange(3.0)
    s = torch.tensor(1.0)
    w = (x + 1).requires_grad_()
    m = torch.ones(2, 3, device="meta")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = case()
            print(repr(result))
            if isinstance(result, torch.Tensor):
                print("  ", tuple(result.shape), result.stride(), result.storage_offset())
        except Exception as error:
            print(f"{type(error).__name__}: {error}")
    for warning in caught:
        print("  warning:", str(warning.message).split(" (Triggered")[0])


check(lambda: x.scatter(1, i % 2, x, reduce="add"))
check(lambda: x.scatter(1, i % 2, x, reduce="multiply"))
check(lambda: x.scatter_(1, i % 2, 2.0, reduce="multiply"))
check(lambda: i.scatter(0, i % 2, value=2, reduce="add"))
check(lambda: x.scatter(1, i % 2, 1, reduce="max"))
check(lambda: x.scatter_reduce(1, i % 2, x, "add"))
check(lambda: x.scatter_reduce(1, i, x, "amax"))
check(lambda: x.scatter_reduce(1, i % 2, i, "sum"))
check(lambda: v.scatter_reduce_(0, T([0, 0]), T([torch.nan, 5]), "amin"))
check(lambda: m.scatter_reduce(1, m.long(), m, "prod"))
check(
    lambda: [
        t.scatter_reduce(1, i % 2, t - 2, r, include_self=k)
        for t in (x, i)
        for r in ("sum", "prod", "mean", "amax", "amin")
        for k in (True, False)
    ]
)


@check
def case():
    u = (x - 1).requires_grad_()
    y = [
        (u + 1).scatter_reduce(1, i % 2, w - 2, r, include_self=k)
        for r in ("sum", "prod", "mean", "amax", "amin")
        for k in (True, False)
    ]
    return y[0], [torch.autograd.grad(t, (u, w), x + 1) for t in y]
