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
    torch.set_default_device("meta")
    y = (
        x + 1,
        x[[0]],
        x[x > 1],
        x.sum(),
        x.sort(),
        x.cumsum(0),
        x.roll(1),
        x @ x.T,
        x.std(),
        x.repeat_interleave(T([1, 2], device="cpu"), 0),
        torch.as_tensor(x),
        x.max(0),
        x.softmax(0),
        x.unique(),
        x.median(),
        repr(x * 0.1),
    )
    torch.set_default_device(None)
    return y


@check
def case():
    y = x.clone()
    y[0] = [1, 2, 3]
    return y


@check
def case():
    y = x.clone()
    y[0], y[1] = y[1], y[0]
    return y


@check
def case():
    y = i.clone()
    y[0] = 0.7
    y[1, 0] += 1.5
    return y


@check
def case():
    y = i.clone()
    y /= 2
    return y


@check
def case():
    y = i.clone()
    y //= 2
    y **= 2
    y %= 3
    y <<= 1
    return y


@check
def case():
    y = x.clone()
    y @= torch.ones(3, 3)
    return y


@check
def case():
    y = x[0]
    y += 1
    y = y + 1
    return x, y


@check
def case():
    x[x > 2] = T([7.0, 8.0])
    return x


@check
def case():
    x[x > 2] = T([7, 8, 9])
    return x


@check
def case():
    x[:, 0] = v
    return x


@check
def case():
    x[..., None] = 1
    return x


@check
def case():
    x[range(2), [0, 2]] = -1
    return x


check(lambda: x[(0, 1), (1, 2)])
check(lambda: x[range(2)])
check(lambda: x[x.numpy() > 1])
check(lambda: x[i.numpy()[0][:2]])
check(lambda: x[None, ..., None].shape)
check(lambda: x[T([[0], [1]]), T([0, 2])])
check(lambda: x[:, T(1)])
check(lambda: x[T(0) : T(1)])
check(lambda: x[0, T([True, False, True])])
check(lambda: x[True])
check(lambda: x[[]])
check(lambda: x[:, []])
check(lambda: x[-3])
check(lambda: x[1:0])
check(lambda: x[..., ...])
check(lambda: s[()])
check(lambda: s[...])
check(lambda: s[None])
check(lambda: s[0])
check(lambda: s[:])
check(lambda: x[torch.where(x > 1)])
check(lambda: x[x.nonzero()])
check(lambda: x[x.sum(1) > 4, :2])
check(lambda: x[x.argmax()])
check(lambda: x[0.5:])
check(lambda: x[slice(None), 0])
check(lambda: x[{0}])
check(lambda: x[:, :, 0])
check(lambda: torch.tensor(1e40))
check(lambda: torch.tensor(2**63))
check(lambda: torch.tensor(300, dtype=torch.uint8))
check(lambda: torch.tensor(-1, dtype=torch.uint8))
check(lambda: torch.tensor([True, 2, 3.0]))
check(lambda: torch.tensor([]).dtype)
check(lambda: torch.tensor([[]]))
check(lambda: torch.tensor(x))
check(lambda: torch.tensor(x.shape))
check(lambda: torch.tensor([w.sum(), w.mean()]))
check(lambda: torch.tensor([v[:1], v[1:2]]))
check(lambda: torch.tensor([1.5, 2.7], dtype=torch.long))
check(lambda: torch.tensor(data=[1], dtype=None, device=None, requires_grad=False))
check(lambda: torch.Tensor(2, 3).shape)
check(lambda: torch.Tensor([2, 3]))
check(lambda: torch.Tensor(3).shape)
check(lambda: torch.Tensor(3.0))
check(lambda: torch.Tensor())
check(lambda: torch.LongTensor([1.5]))
check(lambda: torch.IntTensor(i))
check(lambda: torch.FloatTensor(x.numpy()))
check(lambda: torch.Tensor(i.numpy()))
check(lambda: torch.Tensor(i))
check(lambda: torch.BoolTensor([1, 0]))
check(lambda: torch.ByteTensor([256]))
check(lambda: torch.zeros(size=(1, 2)))
check(lambda: torch.zeros([]))
check(lambda: torch.zeros())
check(lambda: torch.zeros(x.shape[0], *x.shape).shape)
check(lambda: torch.zeros(x.shape + (1,)).shape)
check(lambda: torch.zeros(2, (3, 4)))
check(lambda: torch.ones(T(2)))
check(lambda: torch.zeros(3, 3, names=None).shape)
check(lambda: torch.arange(3, requires_grad=True))
check(lambda: torch.arange(T(3)))
check(lambda: torch.arange(start=1, end=3))
check(lambda: torch.arange(5, step=2))
check(lambda: torch.linspace(0, 1, steps=3, dtype=torch.long))
check(lambda: torch.full((2,), True))
check(lambda: torch.full((2,), s))
check(lambda: torch.eye(2, dtype=torch.bool))
check(lambda: torch.ones_like([1]))
check(lambda: torch.zeros_like(x.numpy()))
check(lambda: torch.as_tensor(w) is w)
check(lambda: torch.from_numpy(x))
check(lambda: x.shape == (2, 3))
check(lambda: x.shape == [2, 3])
check(lambda: x.shape[:1])
check(lambda: x.shape[::-1])
check(lambda: x.shape + (1,))
check(lambda: (1,) + x.shape)
check(lambda: x.shape * 2)
check(lambda: list(x.shape))
check(lambda: x.shape.numel())
check(lambda: x.size(-1))
check(lambda: x.size(dim=0))
check(lambda: hash(x.shape) == hash((2, 3)))
check(lambda: f"{x.shape} {x.dtype} {x.device} {x.layout}")
check(lambda: f"{str(x.shape):>20}")
check(lambda: f"{x.shape:>20}")
check(lambda: f"{x.dtype:<15}")
check(lambda: "%s" % (x.shape,))
check(lambda: "shape %s" % x.shape)
check(lambda: "a" + x.shape)
check(lambda: x.dtype == torch.float)
check(lambda: x.dtype is torch.float32)
check(lambda: x.dtype == "float32")
check(lambda: x.dtype.is_floating_point)
check(lambda: x.dtype.itemsize)
check(lambda: x.device == "cpu")
check(lambda: x.device == torch.device("cpu"))
check(lambda: x.device.type)
check(lambda: {torch.float32: 1}[x.dtype])
check(lambda: x.shape.index(3))
check(lambda: x.shape[0].item())
check(lambda: torch.Size([2.0]))
check(lambda: torch.Size(i[0]))
check(lambda: torch.finfo(torch.half))
check(lambda: torch.iinfo(torch.int8))
check(lambda: torch.finfo(torch.int8))
check(lambda: torch.iinfo(torch.float))
check(lambda: torch.finfo().eps)
check(lambda: torch.finfo(float).max)
check(lambda: torch.finfo(torch.bfloat16).smallest_normal)
check(lambda: torch.device("cuda", 0))
check(lambda: torch.device("cuda:1").index)
check(lambda: torch.device(x.device))
check(lambda: isinstance(x, torch.FloatTensor))
check(lambda: isinstance(x.dtype, torch.dtype))
check(lambda: type(x) == torch.Tensor)
check(lambda: isinstance(x, torch.tensor))
check(lambda: x.type() == torch.FloatTensor)


@check
def case():
    a, b = x.max(1)
    return x.max(1).values, x.max(1)[1], x.max(1).shape


check(lambda: x.max(1) + 1)
check(lambda: x.max(dim=(0, 1)))
check(lambda: x.max(0).item())
check(lambda: x.sort()._fields)
check(lambda: x.sum(dim=[0, 1], keepdims=True))
check(lambda: x.mean(axis=0))
check(lambda: i.mean())
check(lambda: i.std())
check(lambda: i.norm())
check(lambda: i.softmax(0))
check(lambda: x.softmax())
check(lambda: x.sum(0, 1))
check(lambda: x.argmax(dim=-1, keepdim=True))
check(lambda: x.cumsum())
check(lambda: torch.max(x, 1.0))
check(lambda: torch.max(x, v))
check(lambda: torch.min(1, 2))
check(lambda: torch.maximum(x, 1))
check(lambda: x.topk(1).indices)
check(lambda: torch.dot(x, x))
check(lambda: x @ v.long())
check(lambda: torch.mm(x, v))
check(lambda: x * T([1, 2]))
check(lambda: x.view(-1, -1))
check(lambda: x.view(4, -1))
check(lambda: x.T.view(-1))
check(lambda: x.squeeze(5))
check(lambda: x.unsqueeze(4))
check(lambda: x.item())
check(lambda: int(x))
check(lambda: x.permute([1, 0]))
check(lambda: x.reshape([-1]))
check(lambda: x.reshape(shape=(6,)))
check(lambda: x.view(x.size(0), -1))
check(lambda: x.view(x.shape[0], x.shape[1:]))
check(lambda: x.expand(-1, -1, 2))
check(lambda: x[0].expand(2, -1).add_(1))
check(lambda: x.add_(x.T))
check(lambda: x[:, :2].add_(x[:, 1:]))
check(lambda: x.view(-1)[1:].copy_(x.view(-1)[:-1]))
check(lambda: x.to(torch.float32) is x)
check(lambda: x.contiguous() is x)
check(lambda: x.float() is x)
check(lambda: x.cpu() is x)
check(lambda: x.to(copy=True) is x)
check(lambda: x.flatten().data_ptr() == x.data_ptr())
check(lambda: x.to() is x)
check(lambda: x.to(i))
check(lambda: x.type(torch.LongTensor))
check(lambda: x.type_as(i))
check(lambda: x.to(dtype=torch.half, device="cpu"))
check(lambda: x.to(torch.half, "cpu"))
