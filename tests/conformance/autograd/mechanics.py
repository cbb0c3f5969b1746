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


check(lambda: w.backward())
check(lambda: x.sum().backward())
check(lambda: w.backward(v))


@check
def case():
    (w*2).backward(i)
    return w.grad


check(lambda: w.sum().backward(1.))


@check
def case():
    y=(w*w).sum()
    y.backward()
    return y.backward()


@check
def case():
    y=(w+w).sum()
    y.backward()
    y.backward()
    return w.grad


@check
def case():
    y=(w*w).sum()
    y.backward(retain_graph=True)
    y.backward()
    return w.grad


check(lambda: (w*2).grad)


@check
def case():
    y=w*2
    y.retain_grad()
    (y*y).sum().backward()
    return y.grad


@check
def case():
    y=w*2
    y.retain_grad()
    y.mul_(3)
    y.sum().backward()
    return (y.grad,w.grad)


@check
def case():
    p=x.t().requires_grad_()
    p.sum().backward()
    return p.grad


@check
def case():
    w.double().sum().backward()
    return w.grad


@check
def case():
    (w*x.requires_grad_()).sum().backward(inputs=[x])
    return (w.grad,x.grad)


check(lambda: w.sum().backward(inputs=[]))
check(lambda: w.sum().backward(inputs=[x]))
check(lambda: w.add_(1))
check(lambda: w[0].add_(1))


@check
def case():
    w[0]=1
    return w


@check
def case():
    w[:]=1
    return w


@check
def case():
    w[x>0]=1
    return w


@check
def case():
    w.data.add_(1)
    return (w,w._version)


@check
def case():
    w.detach().add_(1)
    return w._version


@check
def case():
    y=w*2
    z=y*y
    y.add_(1)
    return z.sum().backward()


@check
def case():
    y=w.exp()
    y[0]=1
    return y.sum().backward()


@check
def case():
    y=x*w
    x.add_(1)
    return y.sum().backward()


@check
def case():
    y=w*w
    w.detach().add_(1)
    return y.sum().backward()


@check
def case():
    y=w*w
    w.data.add_(1)
    y.sum().backward()
    return w.grad


@check
def case():
    y=(w*1).t()
    z=y*y
    y.t().relu_()
    return z.sum().backward()


@check
def case():
    y=w*1
    z=y*y
    y.fill_(s)
    return z.sum().backward()


@check
def case():
    y=w*1
    z=y*y
    y.copy_(x)
    return z.sum().backward()


@check
def case():
    y=w*1
    y.mul_(y)
    y.sum().backward()
    return w.grad


@check
def case():
    y=w*1
    y[0].mul_(y[1])
    y.sum().backward()
    return w.grad


@check
def case():
    y=w*1
    y[0]*=3
    (y*y).sum().backward()
    return (y,w.grad)


@check
def case():
    y=w*1
    a=y[0]
    a.exp_()
    a.sum().backward()
    return (a,y,w.grad)


@check
def case():
    x[0]=w[1]*2
    x.sum().backward()
    return (x,w.grad)


@check
def case():
    y=w*1
    y[0]=1
    y.sum().backward()
    return y.sum().backward()


@check
def case():
    y=w*1
    a=y.t()
    y.mul_(2)
    (a[0]*v[1:]).sum().backward()
    return (a,w.grad)


check(lambda: (w*1).unbind()[0].add_(1))
check(lambda: (w*1).split(1)[1].add_(1))


@check
def case():
    y=w*1
    a=y.chunk(2)[0]
    y.add_(1)
    return a.grad_fn


@check
def case():
    y=w*1
    with torch.no_grad(): a=y[0]
    return (a.requires_grad,a.grad_fn,a.is_leaf,a)


@check
def case():
    y=w*1
    with torch.no_grad(): a=y[0]
    return a.add_(1)


@check
def case():
    y=w*1
    with torch.no_grad(): a=y[0]
    y.add_(1)
    return a*2


@check
def case():
    with torch.no_grad(): w.sub_(1)
    return (w,w.is_leaf)


check(lambda: torch.no_grad()(lambda: w*2)())
check(lambda: torch.no_grad(lambda: w*2)())


@check
def case():
    with torch.no_grad(), torch.enable_grad(): y=w*2
    return y


@check
def case():
    with torch.set_grad_enabled(False): y=w*2
    return (y,torch.is_grad_enabled())


@check
def case():
    with torch.inference_mode(): y=x*1
    return y.add_(1)


@check
def case():
    with torch.inference_mode(): y=x*1
    return y*w


@check
def case():
    with torch.inference_mode(): y=x*1
    return y.requires_grad_()


@check
def case():
    with torch.inference_mode(): y=x*1
    return y._version


@check
def case():
    with torch.inference_mode(): y=w[0]
    return y.add_(1)


@check
def case():
    with torch.inference_mode(): y=w[0]
    return (y,y.is_inference())


check(lambda: (w*2).requires_grad_(False))


@check
def case():
    y=w*2
    y.requires_grad=False
    return y


check(lambda: i.requires_grad_())


@check
def case():
    i.requires_grad=True
    return i


@check
def case():
    x.requires_grad=1
    return x


check(lambda: x.retain_grad())
check(lambda: x.register_hook(print))


@check
def case():
    w.grad=v
    return w


@check
def case():
    w.grad=i
    return w


@check
def case():
    w.grad=1
    return w


@check
def case():
    w.grad=w
    return w


@check
def case():
    w.data=i
    return w


@check
def case():
    w.data=1
    return w


@check
def case():
    w.data=v
    return w


check(lambda: w.resize_(3))
check(lambda: w[0].detach_())
check(lambda: (w*2).detach_())
check(lambda: torch.autograd.grad(w.sum(),x))
check(lambda: torch.autograd.grad(w.sum(),[w,torch.ones(1,requires_grad=True)]))
check(lambda: torch.autograd.grad(w.sum(),[w,torch.ones(1,requires_grad=True)],allow_unused=True))
check(lambda: torch.autograd.grad(w.sum(),[]))
check(lambda: torch.autograd.grad(x.sum(),w))


@check
def case():
    y=w*2
    return torch.autograd.grad(y*y,[y,w],x)


@check
def case():
    (g,)=torch.autograd.grad((w**3).sum(),w,create_graph=True)
    return (g,torch.autograd.grad(g.sum(),w))


@check
def case():
    (w*w).sum().backward(create_graph=True)
    return w.grad


@check
def case():
    (g,)=torch.autograd.grad(w[0,1:].exp().sum(),w,create_graph=True)
    return (g,torch.autograd.grad(g.sum(),w))


check(lambda: [(type(f).__name__,n) for f,n in (w*2).grad_fn.next_functions])
check(lambda: (w*2).grad_fn.next_functions[0][0].variable is w)
check(lambda: type((w*2).grad_fn))
check(lambda: (w*2).grad_fn.next_functions[0][0].name())


@check
def case():
    w.register_hook(lambda g:g*2)
    w.sum().backward()
    return w.grad


@check
def case():
    w.register_hook(lambda g:g*2).remove()
    w.sum().backward()
    return w.grad


@check
def case():
    w.register_hook(lambda g:v)
    return w.sum().backward()


@check
def case():
    w.register_hook(lambda g:1)
    return w.sum().backward()


@check
def case():
    y=w[0,0]*1
    for _ in range(100000): y=y+1
    y.backward()
    return w.grad
