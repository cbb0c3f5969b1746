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
    y=w.view(6)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.reshape(2,3)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.t().reshape(6)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.t().reshape(3,2)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[:,::2].reshape(4)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.flatten()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.unflatten(1,(3,1))
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[None].squeeze()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.squeeze(0)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.squeeze((0,))
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.unsqueeze(0)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.T
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.mT
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.t()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.movedim(0,1)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.expand(2,2,3)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.narrow(0,0,1)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[:]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[...]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[:,:]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[:,0]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[None]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[()]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[True]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[T(0)]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[T([0,0])]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[x>1]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.diagonal()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.unfold(1,2,1)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.as_strided((2,2),(1,1),1)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[:1].expand(2,3).as_strided((2,),(1,))
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.split(1)[0]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.split([1,1])[1]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.chunk(2)[0]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.tensor_split(2)[0]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.unbind()[0]
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=torch.cat([w,x,w],1)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=torch.stack([x,w])
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.flip(0)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.roll(1)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.rot90()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.repeat(2,1,2)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.repeat_interleave(2)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.repeat_interleave(T([1,2]),0)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.tril()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.diag()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w[0].diag()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.diag_embed()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.clone()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.double()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.t().contiguous()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.masked_select(x>1)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.gather(0,i*0)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.scatter(0,i[:1]*0,w*2)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.scatter(0,i*0,1)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.scatter_add(0,i*0,w)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.index_select(0,T([0,0]))
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=(w*1).t_()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=(w*1).squeeze_()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=(w*1).squeeze_(0)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=(w*1).unsqueeze_(0)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=(w*1).transpose_(0,1)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=(w*1).fill_(1)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=(w*1).fill_(w[0,0])
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=(w*1).zero_()
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=x.copy_(w[0])
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=(w*1).index_put_((T([0]),),w[1])
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.take(T([0,0]))
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.index_add(0,T([0]),w[1:])
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.index_fill(0,T([0]),1)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.index_copy(0,T([0]),w[1:])
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())


@check
def case():
    y=w.take_along_dim(i*0,0)
    y.backward(torch.arange(1.,y.numel()+1).view(y.shape))
    return (y.grad_fn.name(),w.grad.tolist())
