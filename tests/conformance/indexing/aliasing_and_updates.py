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
    a=torch.ones(2,3,requires_grad=True)
    (a.view(6)+w.view(6)).mul(2).sum().backward()
    (a.view(6)+w.view(6)).mul(2).sum().backward()
    return (a.grad,w.grad,a.grad.data_ptr()==w.grad.data_ptr())


@check
def case():
    x[:,1:]=x[:,:-1]
    return x


check(lambda: x.masked_scatter(v>0,x))
check(lambda: x.masked_scatter(v>0,v))
check(lambda: x.masked_scatter(v>0,i))
check(lambda: x.masked_scatter(v,x))
check(lambda: x.index_copy(0,T([0]),i[:1]))
check(lambda: x.index_copy(0,T([0]),x[:1,:2]))
check(lambda: v.adjoint())
check(lambda: x.hsplit(2))
check(lambda: x.hsplit([1]))
check(lambda: x.dsplit(1))
check(lambda: torch.nn.functional.one_hot(i))
check(lambda: x.index_add(0,T([1]),x[:1],alpha=-2))
check(lambda: x.tril_())
check(lambda: (w*1).triu_(1))
check(lambda: x.fill_diagonal_(9))
check(lambda: v.fill_diagonal_(1))
check(lambda: x.exp(dim=0))


@check
def case():
    import copy
    pair=copy.deepcopy([x,x[1]])
    pair[0].zero_()
    return (pair,x)


@check
def case():
    import copy
    return copy.deepcopy(w*2)


@check
def case():
    import copy
    w.sum().backward()
    c=copy.deepcopy(w)
    return (c,c.grad,copy.copy(x).data_ptr()==x.data_ptr())
