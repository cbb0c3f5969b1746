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
    with torch.inference_mode():
        with torch.enable_grad():
            y = w * 2, torch.is_grad_enabled()
    return y, torch.is_grad_enabled()


@check
def case():
    with torch.inference_mode():
        y, z = x + 1, w.data
    return y.data.is_inference(), z.is_inference()


@check
def case():
    @torch.no_grad()
    def steps():
        sent = yield torch.is_grad_enabled()
        yield sent, w * 2

    g = steps()
    return next(g), torch.is_grad_enabled(), g.send(5), list(g)


@check
def case():
    @torch.no_grad()
    def lazy():
        return (torch.is_grad_enabled() for _ in range(1))

    return list(lazy())


@check
def case():
    with w.register_hook(lambda g: g * 2):
        w.sum().backward()
    w.sum().backward()
    return w.grad


check(lambda: str(torch.set_grad_enabled(True)))
check(lambda: torch.autograd.grad(w.sum(), [1.0]))
check(lambda: torch.autograd.backward([w.sum(), w * 2], [s]))
check(lambda: torch.autograd.grad([w.sum(), w.sum()], w, [s]))
check(lambda: (w * 2).backward(x.numpy()))
