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


check(lambda: x.item())
check(lambda: bool(x))
check(lambda: bool(x[:0]))
check(lambda: int(x))
check(lambda: int(T(2.7)))
check(lambda: float(x))
check(lambda: float(w.sum()))
check(lambda: len(s))
check(lambda: iter(s))
check(lambda: list(v))
check(lambda: [1,2][s])
check(lambda: [1,2][T(1)])
check(lambda: f"{x:.2f}")
check(lambda: f"{s:.2f} {s} {v}")
check(lambda: 4 in x)
check(lambda: "a" in x)
check(lambda: x.size(2))
check(lambda: s.size(0))
check(lambda: x.shape[2])
check(lambda: x.shape[::-1])
check(lambda: x.shape+(1,))
check(lambda: (1,)+x.shape)
check(lambda: x.shape*2)
check(lambda: x.shape==(2,3))
check(lambda: x.shape.numel())
check(lambda: torch.Size([1.5]))
check(lambda: x.foo)
check(lambda: torch.foo)
check(lambda: x.shape())
check(lambda: type(x))
check(lambda: type(x.shape))
check(lambda: type(torch.float32))
check(lambda: torch.float is torch.float32)
check(lambda: {torch.half:1}[x.half().dtype])
check(lambda: reversed(v))
check(lambda: x.nbytes)
check(lambda: torch.device('cuda',1))
check(lambda: str(torch.device('cuda:0')))
check(lambda: x.device==torch.device('cpu'))
check(lambda: x.device=='cpu')
check(lambda: torch.device('foo'))
check(lambda: torch.device('cuda:x'))
check(lambda: torch.device('cuda:0',1))
check(lambda: torch.device('cuda',-1))
check(lambda: torch.cuda.device_count())
check(lambda: torch.cuda.get_device_name(0))
check(lambda: torch.backends.mps.is_available())
check(lambda: [torch.finfo(d) for d in (torch.half,torch.bfloat16,torch.float,torch.double)])
check(lambda: torch.finfo().eps)
check(lambda: torch.finfo(torch.double).resolution)
check(lambda: [torch.iinfo(d) for d in (torch.uint8,torch.int8,torch.int32,torch.int64)])
check(lambda: torch.iinfo(torch.long).max)
check(lambda: torch.finfo(torch.int8))
check(lambda: torch.iinfo(torch.half))
check(lambda: torch.promote_types(torch.uint8,torch.int8))
check(lambda: torch.result_type(i,1.5))
check(lambda: torch.can_cast(torch.float,torch.int))
check(lambda: v.storage())
check(lambda: v[1:].untyped_storage().nbytes())
check(lambda: T([1],dtype=torch.int16).untyped_storage())
check(lambda: x.t().untyped_storage().data_ptr()==x.data_ptr())
check(lambda: x[1].data_ptr()-x.data_ptr())
check(lambda: x.max(0))
check(lambda: x.max(0).values)
check(lambda: torch.add(x,x,out=i))
check(lambda: torch.add(w,x,out=x))
check(lambda: torch.add(x,x,out=v))
check(lambda: torch.max(x,0,out=(v,i[0])))
check(lambda: torch.nn.Linear(2,1))
check(lambda: torch.nn.Parameter(v))
check(lambda: torch.nn.Parameter(i))
check(lambda: torch.nn.Linear(2,1).foo)
check(lambda: torch.nn.Module()(1))


@check
def case():
    torch.manual_seed(0)
    return list(torch.nn.Linear(3,2).named_parameters())


@check
def case():
    torch.manual_seed(0)
    layer=torch.nn.Linear(3,2).double()
    layer(x.double()).sum().backward()
    return (layer(v.double()),layer.weight.grad)


check(lambda: torch.nn.Linear(2,1)(x))


@check
def case():
    torch.nn.Linear(2,1).weight=x
    return None
