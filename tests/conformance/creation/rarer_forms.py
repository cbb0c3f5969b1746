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


check(lambda: torch.range(0, 3))
check(lambda: torch.range(0, 1, 0.3))
check(lambda: torch.range(5, 1, -2, dtype=torch.long))
check(lambda: torch.range(1, 1))
check(lambda: torch.range(0, 1, 0.1))
check(lambda: torch.range(3, 0))
check(lambda: torch.range(0, 3, 0))
check(lambda: torch.asarray([1, 2]))
check(lambda: torch.asarray(x) is x)
check(lambda: torch.asarray(x, copy=True).data_ptr() == x.data_ptr())
check(lambda: torch.asarray(2.5, dtype=torch.half))
check(lambda: torch.typename(i))
check(lambda: torch.scalar_tensor(1))
check(lambda: torch.fill(w, 2))
check(lambda: x.real is x)
check(lambda: x.conj() is x)
check(lambda: x.is_conj())
check(lambda: x.is_pinned())
check(lambda: torch.is_storage(x.untyped_storage()))
check(lambda: x.new_empty_strided((2, 2), (1, 2)).stride())
check(lambda: torch.version.cuda)
check(lambda: torch.accelerator.is_available())
check(lambda: torch.accelerator.current_accelerator())
check(lambda: torch.Tensor([1], requires_grad=True))
check(lambda: torch.Tensor([1], dtype=torch.int))
check(lambda: torch.FloatTensor([1], requires_grad=True))
check(lambda: torch.Tensor(2, 3, dtype=torch.int))
check(lambda: x.type(float))
check(lambda: x.type(int))


@check
def case():
    with torch.device("meta"):
        y = torch.ones(2), nn.Linear(2, 2).weight, T([1]), x + 1, x[[0]], x.tril(), torch.arange(3)
    return y, torch.ones(1)
