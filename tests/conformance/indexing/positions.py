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


check(lambda: torch.isin(i, T([4, 1, 1, 9])))
check(lambda: torch.isin(x.T, T([2, 5]), invert=True))
check(lambda: torch.isin(2, i))
check(lambda: torch.isin(i, 3))
check(lambda: torch.isin(i, 2.5))
check(lambda: torch.isin(x, T([])))
check(lambda: torch.isin(x > 1, i))
check(lambda: torch.isin(T([torch.nan, 1, 2]), T([torch.nan, torch.nan, torch.nan, 2])))
check(lambda: torch.isin(v, T([torch.nan])))
check(lambda: torch.isin(w, v))
check(lambda: torch.searchsorted(v, x))
check(lambda: torch.searchsorted(v, 1))
check(lambda: torch.searchsorted(v, 1, right=True))
check(lambda: torch.searchsorted(x, x + 0.5, out_int32=True))
check(lambda: torch.searchsorted(x, x, side="right"))
check(lambda: torch.searchsorted(x, v))
check(lambda: torch.searchsorted(x, s))
check(lambda: torch.searchsorted(s, v))
check(lambda: torch.searchsorted(v, v, side="up"))
check(lambda: torch.searchsorted(T([]), v))
check(lambda: torch.searchsorted(T([1, 3, 3, 3, 5, 7, 9]), torch.arange(11)))
check(lambda: torch.searchsorted(v, T([torch.nan, -torch.inf])))
check(lambda: torch.searchsorted(i[0], 1.5))
check(lambda: torch.bucketize(x, T([1, 3])))
check(lambda: torch.bucketize(x, T([1, 3]), right=True))
check(lambda: torch.bucketize(v, x))
check(lambda: torch.tril_indices(3, 3))
check(lambda: torch.triu_indices(2, 4, 1))
check(lambda: torch.tril_indices(4, 2, -1, dtype=torch.int32))
check(lambda: torch.tril_indices(0, 3))
check(lambda: torch.triu_indices(-1, 3))
check(lambda: torch.unravel_index(T(4), (2, 3)))
check(lambda: torch.unravel_index(i, x.shape))
check(lambda: torch.unravel_index(T([7, -1]), 6))
check(lambda: torch.unravel_index(v, (2, 3)))
check(lambda: torch.unravel_index(T([4]).int(), (2, 3)))
