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


@check
def case():
    y = w * 2
    y.sum().backward()
    return y.grad


@check
def case():
    y = (w * w).sum()
    y.backward()
    return y.backward()


@check
def case():
    y = (w + 1).sum()
    y.backward()
    y.backward()
    return w.grad


@check
def case():
    u = w
    u.sum().backward()
    u -= 0.1 * u.grad
    return u


@check
def case():
    w.sum().backward()
    u = w - 0.1 * w.grad
    u.sum().backward()
    return u.grad, u.is_leaf, u


@check
def case():
    w.sum().backward()
    w.data -= 0.1 * w.grad
    w.grad.data.zero_()
    return w, w._version, w.grad._version


@check
def case():
    w.sum().backward()
    with torch.no_grad():
        u = w - w.grad
    return u.requires_grad, u.sum().backward()


@check
def case():
    w.sum().backward()
    with torch.no_grad():
        w[0] = 0
        w[:] = w * 2
        w.clamp_(0, 9)
    return w, w._version, w.is_leaf


check(lambda: w[0].zero_())
check(lambda: w.view(6).add_(1))
check(lambda: w.T.mul_(2))
check(lambda: w.t_())
check(lambda: w.detach().add_(1))
check(lambda: w.unsqueeze_(0))
check(lambda: w.double().is_leaf)
check(lambda: w.to("cpu").is_leaf)
check(lambda: w.clone().detach().requires_grad_().is_leaf)
check(lambda: w.sum().requires_grad_(False))
check(lambda: (w > 1).requires_grad)
check(lambda: w.round())
check(lambda: w.long())
check(lambda: w.float())
check(lambda: w.half())
check(lambda: w.max(0))
check(lambda: w.sort())
check(lambda: w.split(1))
check(lambda: list(w))
check(lambda: w[w > 2])
check(lambda: w[:, :])
check(lambda: w[...])
check(lambda: -w)
check(lambda: 1 - w)
check(lambda: 1 / w)
check(lambda: 2**w)
check(lambda: w // 2)
check(lambda: w % 2)
check(lambda: abs(w))
check(lambda: w.T @ w)
check(lambda: w @ v)
check(lambda: torch.where(w > 2, w, 0))
check(lambda: torch.cat([w, x]))
check(lambda: w.mean(0))
check(lambda: torch.add(w, 1, out=x))
check(lambda: torch.zeros_like(w).requires_grad)
check(lambda: w.new_tensor([1]).requires_grad)
check(lambda: torch.tensor(w).requires_grad)
check(lambda: int(w.sum()))
check(lambda: x.copy_(w))
check(lambda: x.add_(w))
check(lambda: i.copy_(w))
check(lambda: i.add_(w))
check(lambda: (w * 1).split(1)[0].add_(1))
check(lambda: (w * 1).unbind()[0].mul_(2))
check(lambda: w.resize_(6))
check(lambda: w.grad_fn is None)
check(lambda: w.retain_grad())
check(lambda: w.retains_grad)
check(lambda: w.sum().backward(x))
check(lambda: w.bool().requires_grad_())
check(lambda: w.data.requires_grad)
check(lambda: w.requires_grad_(1))


@check
def case():
    def show(node):
        return node and [type(node).__name__, [show(n) for n, _ in node.next_functions]]

    l = nn.Linear(3, 2)
    return (
        show(((l(w).relu() - 1) ** 2).mean().grad_fn),
        show(l(w[None]).grad_fn),
        show(l(w[0]).grad_fn),
        show((w / w.norm(dim=1, keepdim=True)).grad_fn),
        show(torch.einsum("ij,kj->ik", w, w).grad_fn),
    )


@check
def case():
    y = w * 1
    z = y[0]
    y.mul_(2)
    return z, z.grad_fn.name(), z._version


@check
def case():
    y = w * 1
    z = y[0]
    z.mul_(2)
    return y, z, y.grad_fn.name()


@check
def case():
    y = w * 1
    z = y.view(6)
    y.t_()
    z.mul_(x.view(6))
    y.sum().backward()
    return y, w.grad


@check
def case():
    y = (w * 1)[0]
    y.unsqueeze_(0)
    y.mul_(2)
    y.sum().backward()
    return y, w.grad


@check
def case():
    y = (w * 1)[0]
    y.unsqueeze_(0)
    y.sum().backward()
    return y, w.grad


@check
def case():
    y = w * 1
    y.retain_grad()
    y.t_()
    y.sum().backward()
    return y.grad, w.grad


@check
def case():
    y = w * 1
    y.t_()
    y.retain_grad()
    (y * y).sum().backward()
    return y.grad, w.grad


@check
def case():
    y = w * 1
    y.register_hook(lambda g: print(g))
    y.mul_(2)
    y.sum().backward()
    return w.grad


@check
def case():
    y = w.exp()
    y += 1
    return y.sum().backward()


@check
def case():
    y = w * 1
    z = y**2
    y[0, 0] = 0
    return z.sum().backward()


@check
def case():
    y = w * x
    x.zero_()
    return y.sum().backward()


@check
def case():
    y = w * x
    x.numpy()[:] = 0
    y.sum().backward()
    return w.grad


@check
def case():
    y = w[i % 2]
    k = T([0])
    y = w[k]
    k += 1
    return y.sum().backward()


@check
def case():
    y = w * 1
    y.masked_fill_(x > 2, 0)
    y.relu_()
    y.sum().backward()
    return y, w.grad


@check
def case():
    y = w * 1
    y *= y
    y.sum().backward()
    return w.grad


@check
def case():
    y = w.sum()
    for _ in range(3):
        y = y * 2
        y.backward(retain_graph=True)
    return w.grad


@check
def case():
    y = 0
    for r in w:
        y += r.sum()
    y.backward()
    return y, w.grad


@check
def case():
    y = torch.zeros(1)
    for r in w:
        y += r.sum()
    y.backward()
    return y, w.grad, y.is_leaf


@check
def case():
    w.grad = torch.ones(2, 3)
    w.sum().backward()
    return w.grad


@check
def case():
    w.grad = torch.ones(3)
    return w.grad


@check
def case():
    x.grad = x + 1
    return x.grad


@check
def case():
    a = T(0.0, requires_grad=True)
    return [
        torch.autograd.grad(f(a), a)
        for f in (
            torch.sqrt,
            torch.abs,
            torch.relu,
            torch.log,
            torch.norm,
            torch.sign,
            lambda t: t**0,
            lambda t: torch.where(t > 0, t.log(), t),
            lambda t: t.clamp(0, 1),
            lambda t: torch.max(t, t),
        )
    ]


@check
def case():
    a = w.detach().requires_grad_()
    b = w.detach().requires_grad_()
    (a + b).backward(x)
    return a.grad.data_ptr() == b.grad.data_ptr(), a.grad is x, a.grad.add_(1), b.grad, x


@check
def case():
    w.backward(x)
    w.grad.zero_()
    return x


@check
def case():
    (w + 0).backward(x)
    w.grad.zero_()
    return x


@check
def case():
    w.view(6).backward(x.view(6))
    w.grad.zero_()
    return x


@check
def case():
    (g,) = torch.autograd.grad(w.sum(), w)
    return g, g.stride(), g.add_(1)


@check
def case():
    y = w * 2
    z = y.sum()
    return torch.autograd.grad(z, y), torch.autograd.grad(z, [z, w]), w.grad


@check
def case():
    y = w * 2
    y.sum().backward(inputs=[y])
    return y.grad, w.grad


@check
def case():
    w.register_hook(lambda g: 1 / 0)
    return w.sum().backward()


@check
def case():
    w.register_hook(lambda g: g.mul_(2))
    (w * 1).sum().backward()
    return w.grad


@check
def case():
    torch.set_grad_enabled(False)
    y = w * 2
    torch.set_grad_enabled(True)
    return y


@check
def case():
    with torch.no_grad():
        y = (
            torch.ones(1, requires_grad=True),
            nn.Parameter(x),
            w.T,
            w[0],
            w.reshape(6),
            w.contiguous(),
            w.to(torch.float32),
            w.float().requires_grad,
        )
    return y


@check
def case():
    with torch.no_grad:
        pass
    return 1


@check
def case():
    with torch.no_grad():
        y = w[0]
    y += 1
    return y


@check
def case():
    with torch.no_grad():
        y = w[0]
    (y * 2).sum().backward()
    return w.grad, y.grad
