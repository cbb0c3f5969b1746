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


check(lambda: x[1])
check(lambda: x[-1,-1])
check(lambda: x[:,1])
check(lambda: x[:,::2])
check(lambda: x[None,...,None])
check(lambda: x[5:])
check(lambda: x[:,0:0])
check(lambda: x[2])
check(lambda: x[0,3])
check(lambda: x[0,0,0])
check(lambda: s[0])
check(lambda: s[:])
check(lambda: s[0,])
check(lambda: s[None])
check(lambda: x[::-1])
check(lambda: x[::0])
check(lambda: x[1.0])
check(lambda: x[...,...])
check(lambda: x[1.0:])
check(lambda: x[()])
check(lambda: x[True])
check(lambda: x[False])
check(lambda: x[10**30])
check(lambda: x[:10**30])
check(lambda: x[T(1)])
check(lambda: x[T(1):])
check(lambda: x[T(0.)])
check(lambda: x[T([2])])
check(lambda: x[:,T([3])])
check(lambda: x[T([0.])])
check(lambda: x[T([0,1]),T([0,1,2])])
check(lambda: x[T([True])])
check(lambda: x[T([[True]])])
check(lambda: x[:,T([True,False])])
check(lambda: x[T([1,0],dtype=torch.uint8)])
check(lambda: x[T([1],dtype=torch.int16)])
check(lambda: x[[0,1],[0]])
check(lambda: x[[[0,1],[0,1]]])
check(lambda: x[[]])
check(lambda: x[[0,slice(None)]])
check(lambda: x[[0.5]])
check(lambda: x[[True,False]])
check(lambda: torch.ones(0,2)[T([0])])
check(lambda: x[None,0,T([3])])
check(lambda: x[0,T([True])])
check(lambda: s[T([0])])
check(lambda: x[range(2)])
check(lambda: x[:0][:,T([5])])
check(lambda: x[x>2])
check(lambda: x[T([[0],[1]]),T([2,0])])
check(lambda: x.t()[T([0,1])])
check(lambda: x.t()[:,T([0,1])])
check(lambda: torch.arange(24).view(2,3,4)[[0,1],:,[1,2]])
check(lambda: torch.arange(24).view(2,3,4)[:,T([[0,1],[0,1]]).t()].stride())
check(lambda: torch.arange(24).view(2,3,4)[0,:,[1,2]])
check(lambda: torch.arange(24).view(2,3,4)[x>3,1:3])


@check
def case():
    x[0]=7
    return x


@check
def case():
    x[:,1]=T([8,9])
    return x


@check
def case():
    x[x>2]=0
    return x


@check
def case():
    x[[0,1],[1,2]]=T([8.,9.])
    return x


@check
def case():
    x[:,[0,0]]+=1
    return x


@check
def case():
    x[0]=T([1.,2])
    return x


@check
def case():
    x[0]=torch.ones(2,3)
    return x


@check
def case():
    x[0]=torch.ones(1,1,3)
    return x


@check
def case():
    x[T([0])]=T([1.,2])
    return x


@check
def case():
    x[x>1]=T([1.,2])
    return x


@check
def case():
    x[T([0])]=i[0]
    return x


@check
def case():
    x[x>1]=T(1)
    return x


@check
def case():
    x[0]=[1,2,3]
    return x


@check
def case():
    x[0]=None
    return x


@check
def case():
    i[0]=1e30
    return i


@check
def case():
    i[0]=2.7
    return i


@check
def case():
    b=i.byte()
    b[0]=300
    return b


@check
def case():
    b=x.half()
    b[0]=1e6
    return b


@check
def case():
    x[T([0])]=x[0]
    return x


@check
def case():
    v[1:]=v[:2]
    return v


@check
def case():
    e=v.expand(2,3)
    e[T([0])]=1
    return e


@check
def case():
    e=v.expand(2,3)
    e[e>0]=1
    return e


@check
def case():
    del x[0]
    return x


@check
def case():
    x[False]=1
    return x


check(lambda: x.index_put((T([0,0]),),v,accumulate=True))
check(lambda: x.gather(1,T([[2,0],[1,1]])))
check(lambda: x.gather(0,T([0])))
check(lambda: x.gather(0,T([[2]])))
check(lambda: x.gather(0,T([[-1]])))
check(lambda: x.gather(0,T([[0.]])))
check(lambda: x.gather(0,T([[0]]).int()))
check(lambda: x.gather(0,T([[0,0,0,0]])))
check(lambda: x.gather(0,torch.ones(0)))
check(lambda: s.gather(0,T(0)))
check(lambda: x.take_along_dim(T([[2],[0]]),1))
check(lambda: x.take_along_dim(T([0]),0))
check(lambda: x.t().take(T([1,-1])))
check(lambda: x.take(T([7])))
check(lambda: x.take(T([1]).int()))
check(lambda: x.scatter(1,T([[2],[0]]),9))
check(lambda: x.scatter(0,T([[1,0]]),x+10))
check(lambda: x.scatter_add(1,T([[0,0]]),x+10))
check(lambda: x.scatter(0,T([[2]]),1.))
check(lambda: x.scatter(0,T([0]),1.))
check(lambda: x.scatter(0,T([[0]]),v))
check(lambda: x.scatter(0,T([[0]]),i))
check(lambda: x.scatter(0,T([[0.]]),x))
check(lambda: x.scatter(0,T([[0,0,0,0]]),x))
check(lambda: x.scatter(0,T([[0,0,0,0]]),1))
check(lambda: x.t().scatter(0,T([[0]]),1))
check(lambda: x.index_select(1,T([2,0])))
check(lambda: x.index_select(0,T([2])))
check(lambda: x.index_select(1,T([3])))
check(lambda: v.index_select(0,T([3])))
check(lambda: x.index_select(0,T([[0]])))
check(lambda: x.index_select(0,T([0.])))
check(lambda: s.index_select(0,T([0,0])))
check(lambda: torch.ones(0,2).index_select(0,T([0])))
check(lambda: x.index_add(0,T([1,1]),x))
check(lambda: x.index_add(0,T([2]),x[:1]))
check(lambda: x.index_add(0,T([0]),x))
check(lambda: x.index_add(0,T([0]),i[:1]))
check(lambda: x.index_add(0,T([0]),x[:1,:2]))
check(lambda: x.index_fill(1,T([-1]),9))
check(lambda: x.index_fill(0,T([2]),1))
check(lambda: x.index_copy(0,T([1]),x[:1]))
check(lambda: x.index_copy(0,T([2]),x[:1]))
check(lambda: x.index_copy(0,T([0]),x))
check(lambda: x.masked_select(v>0))
check(lambda: x.masked_select(i))
check(lambda: x.nonzero())
check(lambda: s.nonzero())
check(lambda: x.nonzero(as_tuple=True))
check(lambda: torch.where(x>3))
