"""Reductions over every dtype, over empty and 0-d tensors, and with wrong arguments."""

import warnings

import torch
import torch.nn.functional as F
from torch import linalg

NAMES = """sum mean prod nansum max amin argmax any all var logsumexp softmax cumsum cumprod cummax
sort median mode count_nonzero"""


def outcome(action):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = action()
            text = repr(result[0] if isinstance(result, tuple) else result)
        except (RuntimeError, IndexError, TypeError) as error:
            text = f"{type(error).__name__}: {error}"
    notes = [str(warning.message).split(" (Triggered")[0] for warning in caught]
    return " ".join(" ".join([text, *notes]).split())


empty, single = torch.zeros(0, 2), torch.tensor(2.0)
for name in NAMES.split():
    function = getattr(torch, name)
    print(name)
    for dtype in [torch.bool, torch.uint8, torch.float16]:
        print(" ", outcome(lambda: function(torch.tensor([200, 0, 100]).to(dtype), 0)))
    for x, dim in [(empty, 0), (empty, 1), (single, -1)]:
        print(" ", outcome(lambda: function(x, dim)))

x = torch.arange(6.0).view(2, 3)
leaf = torch.ones(2, requires_grad=True)
for action in [
    lambda: x.sum(2),
    lambda: x.sum((1, -1)),
    lambda: x.sum(()),
    lambda: x.sum(None, True),
    lambda: x.any(()),
    lambda: x.sum(dtype=torch.int8),
    lambda: x.long().mean(dtype=torch.float64),
    lambda: x.mean(dtype=torch.int64),
    lambda: x.argmax(keepdim=True),
    lambda: x.var(False),
    lambda: x.std(0, correction=3),
    lambda: x.topk(4),
    lambda: x.kthvalue(0),
    lambda: x.diff(prepend=x.t()),
    lambda: x.diff(dim=0, append=x[:1]),
    lambda: x.long().softmax(0),
    lambda: x.long().softmax(0, torch.float16),
    lambda: F.softmax(x),
    lambda: F.normalize(x),
    lambda: x.long().norm(),
    lambda: x.norm(0),
    lambda: x.dist(x * 2, 1),
    lambda: linalg.norm(x, float("-inf")),
    lambda: linalg.norm(x, 3),
    lambda: linalg.norm(x[None], 2),
    lambda: linalg.norm(x[0], "fro"),
    lambda: linalg.vector_norm(x, dtype=torch.float16),
    lambda: linalg.vector_norm(empty, -1, 0),
    lambda: x.norm(dim=0, keepdims=True),
    lambda: x.sum_to_size(1, 3),
    lambda: x.sum_to_size(3, 3),
    lambda: leaf.sum(dtype=torch.int64),
    lambda: torch.autograd.grad(leaf.softmax(0)[0], leaf, create_graph=True),
    lambda: single.cummax(1),
    lambda: empty.amax(-2),
    lambda: empty.max(-2),
    lambda: empty.max(),
    lambda: empty.argmin(),
    lambda: empty.aminmax(),
    lambda: empty.median(),
    lambda: empty.unique(dim=1),
    lambda: x.long().bincount(),
    lambda: x.to("meta").max(0),
]:
    print(outcome(action))
