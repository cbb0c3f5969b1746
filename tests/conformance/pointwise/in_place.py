"""In-place and out= forms, operators, aliases and the errors of each."""

import operator
import warnings

import torch
import torch.nn.functional as F


def attempt(action):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            print(action())
        except (RuntimeError, TypeError, ValueError) as error:
            print(f"{type(error).__name__}: {error}")
    for warning in caught:
        print("warning:", str(warning.message).split(" (Triggered")[0])


def grid():
    return torch.arange(1, 7).view(2, 3)


for name in "add sub mul truediv floordiv mod pow and_ or_ xor lshift rshift".split():
    plain, in_place = getattr(operator, name), getattr(operator, "i" + name.rstrip("_"))
    x = torch.tensor([1, 2, 5])
    target = x * 1.0 if name == "truediv" else x.clone()
    print(name, plain(x, 2), plain(7, x), plain(x, x), in_place(target, 2) is target, target)

x = grid()
print(x == None, x != "a", 3 < x, +x is x)  # noqa: E711
print(x.multiply(2).subtract(1).divide(2).negative().absolute().fix().greater_equal(2))
print(torch.add(1, 2), torch.mul(2, x), torch.max(x, 7 - x), torch.where(x > 4))
print(torch.relu_(x - 3), x.clone().lt_(3), x.clone().logical_xor_(x > 2), x.clone().square_())
print(x.equal(x * 1.0), x.equal(x.t()), torch.allclose(x / 3, x * (1 / 3)))

# Views with gaps overlap unnoticed, and each cell then sees the writes before it.
x = grid().float()
x /= x[:, :1]
print(x)
x = torch.ones(4, 2)
x[1:, 0] += x[:-1, 0]
print(x)

x, mask = grid(), grid() > 3
leaf = torch.ones(3, requires_grad=True)
attempt(lambda: torch.add(x, 1, out=torch.empty(2, 3)))
attempt(lambda: torch.exp(x, out=torch.empty(1)))
attempt(lambda: torch.div(x, 2, out=x))
attempt(lambda: torch.neg(x, out=torch.empty(0)))
attempt(lambda: torch.sum(x.byte() * 40, 1, out=torch.empty(0, dtype=torch.uint8)))
attempt(lambda: torch.rsub(x, x.t()))
attempt(lambda: 7.5 // leaf)
attempt(lambda: x.masked_fill(mask, leaf[0]))
attempt(lambda: x + x.t())
attempt(lambda: x[0].add_(x * 1))
attempt(lambda: x.sub_(x[0]))
attempt(lambda: x[:1].expand(2, 3).add_(1))
attempt(lambda: x.add_(0.5))
attempt(lambda: x.clamp_(0.5))
attempt(lambda: x // 0)
attempt(lambda: x % (x - 1))
attempt(lambda: x**-1)
attempt(lambda: x.byte() ** 300)
attempt(lambda: x.byte().clamp(max=300))
attempt(lambda: x.byte().clamp(min=-3))
attempt(lambda: mask.add(mask, alpha=-1))
attempt(lambda: x.clamp())
attempt(lambda: x.div(2, rounding_mode="up"))
attempt(lambda: x.add(x, alpha=True))
attempt(lambda: leaf.round(decimals=1.5))
attempt(lambda: ~leaf)
attempt(lambda: torch.floor_divide(7, 2))
attempt(lambda: 1 - mask)
attempt(lambda: x.allclose(x * 1.0))
attempt(lambda: x.isclose(x, rtol=-1))
attempt(lambda: leaf.lerp(x[0], 0.5))
attempt(lambda: torch.where(x, 1, 0))
attempt(lambda: torch.where(mask.byte(), 1, 0))
attempt(lambda: torch.where(mask, x.byte(), 300))
attempt(lambda: x.masked_fill(x, 0))
attempt(lambda: x.masked_fill(mask, x))
attempt(lambda: x.masked_fill(mask.t(), 0))
attempt(lambda: x.half().masked_fill(mask, -1e9))
attempt(lambda: x[0].masked_fill(mask, 0.9))
attempt(lambda: x[0].masked_fill_(mask, 0))
attempt(lambda: F.hardtanh(leaf, 2, 1))
attempt(lambda: F.gelu(leaf, approximate="fast"))
attempt(lambda: leaf.relu_())
attempt(lambda: (leaf // 2).sum().backward())
attempt(lambda: leaf.exp().add_(1).sum().backward())
attempt(lambda: (leaf * 2).add_(1).sin_().eq_(0))
attempt(lambda: torch.ones(2, 1, device="meta") * torch.ones(3, device="meta").long())
