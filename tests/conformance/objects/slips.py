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


check(lambda: x.size[0])
check(lambda: len(x.size))
check(lambda: x.sum + 1)
check(lambda: torch.zeros(x.size))
check(lambda: type(x.sum))
check(lambda: [].append[0])
check(lambda: x.sum(True))
check(lambda: x.view(2, True, 3).shape)
check(lambda: x.view(2, x.shape[1:]))
check(lambda: torch.zeros(2, (3, 4)))
check(lambda: torch.IntTensor(i))
check(lambda: torch.FloatTensor(x.double()))
check(lambda: (m.requires_grad_() * 2).backward(x))


@check
def case():
    x.shape = (3, 2)
    return x


@check
def case():
    x.dtype = torch.int
    return x


@check
def case():
    w.is_leaf = False
    return w


@check
def case():
    w.sum().backward()
    del w.grad
    return w.grad


@check
def case():
    y = (w * 1)[0]
    y.unsqueeze_(0)
    y.sum().backward()
    return y, w.grad


@check
def case():
    with torch.device("meta"):
        y = torch.as_tensor(x), torch.Tensor([1])
    return y


check(lambda: m.gather(1, i % 3))
check(lambda: m.index_select(0, T([0])))
check(lambda: nn.functional.one_hot(m.long(), 4))
check(lambda: m.masked_scatter(m > 0, m))


@check
def case():
    m[m > 0] = 1
    return m


check(lambda: x.sum(0, 1))
check(lambda: __import__("operator").__and__(6, 3))
check(lambda: __import__("operator").__iadd__(x, 1))
