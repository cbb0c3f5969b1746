import warnings

import torch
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


@check
def case():
    w.var(dim=(),unbiased=False).backward()
    return w.grad


@check
def case():
    sum(torch.std_mean(w,dim=(),correction=2)).backward()
    return w.grad


@check
def case():
    w.var(dim=()).backward()
    return w.grad


check(lambda: s.H)
check(lambda: s.mH)
check(lambda: v.expand(2,3).masked_fill_(x>4,s))
check(lambda: v.expand(2,3).index_fill_(1,T([0]),7))
check(lambda: x[:0].index_fill(1,T([9]),1))
check(lambda: x.softmax(0,axis=0))
check(lambda: torch.zeros(2,-1,device='meta'))


@check
def case():
    w.var(correction=7).backward()
    return w.grad


@check
def case():
    sum(torch.var_mean(w[0,:1],correction=2)).backward()
    return w.grad


@check
def case():
    w.var(1,correction=4).sum().backward()
    return w.grad


check(lambda: torch.logspace(-2,-0.56,7,base=2,dtype=torch.int64))
check(lambda: torch.logspace(1,-0.99,5,dtype=torch.uint8))
check(lambda: torch.logspace(0.5,2,1))
check(lambda: m[:0].cpu())
check(lambda: s.half().index_fill(0,T([0]),70000))
check(lambda: x[:,:0].index_copy(0,T([9]),x[:1,:0]))
