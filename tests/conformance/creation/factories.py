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


check(lambda: torch.zeros(2,1))
check(lambda: torch.ones((1,2),dtype=torch.bool))
check(lambda: torch.zeros(size=(2,),requires_grad=True))
check(lambda: torch.zeros(-1))
check(lambda: torch.ones(-1))
check(lambda: torch.zeros(2,dtype=float))
check(lambda: torch.zeros(()))
check(lambda: torch.ones(2,out=i[0,:2]))
check(lambda: x.new_ones(2))
check(lambda: i.new_full((2,),2.5))
check(lambda: torch.full_like(i,2.5))
check(lambda: torch.full((2,),True))
check(lambda: torch.full((1,),300,dtype=torch.uint8))
check(lambda: torch.full((1,),1e6,dtype=torch.half))
check(lambda: torch.full((2,),1e6,dtype=torch.half))
check(lambda: torch.full((2,),1e40))
check(lambda: torch.eye(2,3))
check(lambda: torch.eye(-1))
check(lambda: torch.eye(1,-1))
check(lambda: torch.empty(2,0))
check(lambda: torch.empty(100000,100000,device='meta'))
check(lambda: torch.arange(5,0,-2))
check(lambda: torch.arange(0,1,0.3))
check(lambda: torch.arange(0,1,0))
check(lambda: torch.arange(1,0))
check(lambda: torch.arange(float('inf')))
check(lambda: torch.arange(2,dtype=torch.bool))
check(lambda: torch.arange(0,2,0.5,dtype=torch.int64))
check(lambda: torch.arange(0,2.5,dtype=torch.int64))
check(lambda: torch.arange(250,260,dtype=torch.uint8))
check(lambda: torch.arange(T(3)))
check(lambda: torch.linspace(-1,1,11))
check(lambda: torch.linspace(-3.14,3.14,37).tolist())
check(lambda: torch.linspace(0,10,4,dtype=torch.int32))
check(lambda: torch.linspace(0,1,7,dtype=torch.half))
check(lambda: torch.linspace(0,3,7,dtype=torch.bfloat16))
check(lambda: torch.linspace(2,3,1))
check(lambda: torch.linspace(0,1,-1))
check(lambda: torch.logspace(0,2,3))
check(lambda: T([[1,2.5],[True,0]]))
check(lambda: T(range(3)))
check(lambda: T([]))
check(lambda: T([[],[]]))
check(lambda: T(True))
check(lambda: T([[1,2],[3]]))
check(lambda: T([[1,2],3]))
check(lambda: T([1,[2]]))
check(lambda: T("a"))
check(lambda: T(["a"]))
check(lambda: T(None))
check(lambda: T({1:2}))
check(lambda: T([300],dtype=torch.uint8))
check(lambda: T([-1],dtype=torch.uint8))
check(lambda: T([2**40],dtype=torch.int32))
check(lambda: T([1e6],dtype=torch.half))
check(lambda: T([1.5],dtype=torch.int64))
check(lambda: T([2**70]))
check(lambda: T([2**70,1.]))
check(lambda: T([v,v]))
check(lambda: T([s,s.double()]))
check(lambda: T(x))
check(lambda: T([1],requires_grad=True))
check(lambda: torch.as_tensor(x) is x)
check(lambda: i.new_tensor([1.5]))
check(lambda: torch.Tensor(2,3).shape)
check(lambda: torch.Tensor([1,2]))
check(lambda: torch.Tensor(1.5))
check(lambda: torch.Tensor(i))
check(lambda: torch.Tensor())
check(lambda: torch.LongTensor([1.5]))
check(lambda: isinstance(x,torch.FloatTensor))
check(lambda: isinstance(i,torch.FloatTensor))


@check
def case():
    torch.set_default_dtype(torch.float64)
    r=(T(1.5),torch.ones(1).dtype,(i/2).dtype,x[0])
    torch.set_default_dtype(torch.float32)
    return r


check(lambda: torch.set_default_dtype(torch.int32))
