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


check(lambda: m + 1)
check(lambda: m * m)
check(lambda: m + x)
check(lambda: x + m)
check(lambda: m + s)
check(lambda: s + m)
check(lambda: m.sum())
check(lambda: m.sum(0))
check(lambda: m.mean(1, keepdim=True))
check(lambda: m.max())
check(lambda: m.max(0))
check(lambda: m.argmax(1))
check(lambda: m.sort())
check(lambda: m.topk(2))
check(lambda: m.softmax(1))
check(lambda: m.cumsum(0))
check(lambda: m.norm())
check(lambda: m.std())
check(lambda: m.var(0))
check(lambda: m.prod())
check(lambda: m.any())
check(lambda: m.all(0))
check(lambda: m.median())
check(lambda: m.logsumexp(0))
check(lambda: m.argsort())
check(lambda: m.cumprod(1))
check(lambda: m.amax(0))
check(lambda: m.count_nonzero())
check(lambda: m.log_softmax(0))
check(lambda: m @ m.T)
check(lambda: m @ m[0])
check(lambda: m[0] @ m[0])
check(lambda: torch.bmm(m[None], m.T[None]))
check(lambda: torch.outer(m[0], m[1]))
check(lambda: torch.einsum("ij,kj->ik", m, m))
check(lambda: torch.bmm(m[None], m[None]))
check(lambda: m.view(4))
check(lambda: m.T.view(6))
check(lambda: m.T.reshape(6))
check(lambda: m.T.contiguous())
check(lambda: m.T + 1)
check(lambda: m.expand(4, 4))
check(lambda: m.repeat(2, 2))
check(lambda: m.flip(0))
check(lambda: m.roll(1))
check(lambda: m.tril())
check(lambda: m.diag())
check(lambda: m.unfold(1, 2, 1))
check(lambda: m.split(1))
check(lambda: m.chunk(2, 1))
check(lambda: m.unbind())
check(lambda: torch.cat([m, m]))
check(lambda: torch.cat([m, x]))
check(lambda: torch.stack([m, m]))
check(lambda: torch.stack([m, m.T]))
check(lambda: m[0])
check(lambda: m[5])
check(lambda: m[:, 1:])
check(lambda: m[[0, 1]])
check(lambda: m[i % 2])
check(lambda: m[x > 1])
check(lambda: m[m > 1])
check(lambda: m[m.long()])
check(lambda: m.gather(1, m.long()))
check(lambda: m.scatter(1, m.long(), 1.0))
check(lambda: m.scatter_add(1, m.long(), m))
check(lambda: m.index_select(0, m[0].long()))
check(lambda: m.masked_fill(m > 0, 1))
check(lambda: m.nonzero())
check(lambda: torch.where(m > 0, m, 0))
check(lambda: m.take(m.long()))
check(lambda: m.clamp(0, 1))
check(lambda: m == m)
check(lambda: m.item())
check(lambda: m[0, 0].item())
check(lambda: bool(m[0, 0]))
check(lambda: float(m[0, 0]))
check(lambda: m.tolist())
check(lambda: m.numpy())
check(lambda: m.cpu())
check(lambda: m.to("cpu"))
check(lambda: x.to("meta"))
check(lambda: x.copy_(m))
check(lambda: m.copy_(x))
check(lambda: m.half())
check(lambda: m.clone())
check(lambda: m.zero_())
check(lambda: m.fill_(2))
check(lambda: m.uniform_())
check(lambda: m.normal_())
check(lambda: m.bernoulli())
check(lambda: m.multinomial(1))
check(lambda: torch.rand(2, device="meta"))
check(lambda: torch.randn_like(m))
check(lambda: torch.randint(5, (2,), device="meta"))
check(lambda: torch.randperm(3, device="meta"))
check(lambda: torch.arange(3, device="meta"))
check(lambda: torch.linspace(0, 1, 3, device="meta"))
check(lambda: torch.eye(2, device="meta"))
check(lambda: T([1, 2], device="meta"))
check(lambda: torch.allclose(m, m))
check(lambda: m.repeat_interleave(2, 0))
check(lambda: m.type())
check(lambda: len(m))
check(lambda: list(m))
check(lambda: f"{m.sum()}")
check(lambda: m.new_ones(2))
check(lambda: torch.empty(10**6, 10**6, device="meta") @ torch.empty(10**6, 5, device="meta"))
check(lambda: torch.empty(10**6, 10**6, device="meta").softmax(1).tril().sum(0))
check(lambda: torch.empty(0, device="meta"))
check(lambda: m.take_along_dim(m.long(), 1))
check(lambda: m.index_add(0, m[:, 0].long(), m))
check(lambda: m.sum(5))
check(lambda: m.long() // 0)
check(lambda: m.bool() - m.bool())
check(lambda: m.pow(2).sqrt().relu().sigmoid())
check(lambda: torch.add(m, 1, out=torch.empty(0, device="meta")))
check(lambda: m.diag_embed())
check(lambda: m.trace())
check(lambda: m.kthvalue(1))
check(lambda: m.mode())
check(lambda: 1 in m)
check(lambda: m[m[0, 0].long()])
check(lambda: m.isnan())
check(lambda: m.view(torch.int16))
check(lambda: m.resize_(9))
check(lambda: m.fill_diagonal_(1))
check(lambda: m.cummax(0))


@check
def case():
    m[0] = 1
    return m


@check
def case():
    m[[0]] = m[0]
    return m


@check
def case():
    m[0] = v
    return m


@check
def case():
    x[0] = m[0]
    return x


@check
def case():
    m.requires_grad_()
    y = (m * m).sum()
    y.backward()
    return y, m, m.grad


@check
def case():
    m.requires_grad_()
    (m @ m.T).softmax(1).max(1).values.mean().backward()
    return m.grad


@check
def case():
    m.requires_grad_()
    (
        m.max()
        + m.prod()
        + m.norm()
        + m.std()
        + m.cumsum(0).sum()
        + m.sort()[0].sum()
        + m.topk(1)[0].sum()
    ).backward()
    return m.grad


@check
def case():
    m.requires_grad_()
    (
        m[[0, 1]].sum()
        + m.unfold(1, 2, 1).sum()
        + m.gather(1, m.long()).sum()
        + m.repeat(2, 1).sum()
        + m.relu().sum()
        + (m**m).sum()
    ).backward()
    return m.grad


@check
def case():
    m.requires_grad_()
    (m.cumprod(0).sum() + m.median() + m.amax() + m.logsumexp(0).sum() + m.prod(0).sum()).backward()
    return m.grad


@check
def case():
    m.requires_grad_()
    y = m * 1
    y[0] *= 2
    y.sum().backward()
    return m.grad


@check
def case():
    w.to("meta").sum().backward()
    return w.grad


@check
def case():
    l = nn.Linear(3, 4, device="meta")
    l(m).sum().backward()
    return l.weight.grad, l.weight, l.bias.grad
