"""Each reduction on ties, zeros and NaN: result, strides, graph node and gradient."""

import torch

nan, inf = float("nan"), float("inf")
ORDINARY = [[1.0, 3.0, 3.0, -2.0], [0.0, 2.0, 0.0, 0.5], [-1.0, 3.0, 0.0, 4.0]]
UNUSUAL = [[1.0, nan, 3.0, nan], [-inf, 2.0, -inf, 0.5], [inf, 3.0, -inf, 4.0]]

FORMS = {
    "sum": lambda x: x.sum(),
    "sum dim": lambda x: x.sum(0, keepdim=True),
    "mean": lambda x: x.mean(),
    "mean dim": lambda x: x.mean(axis=1),
    "nansum": lambda x: x.nansum(1),
    "nanmean": lambda x: x.nanmean(0),
    "prod": lambda x: x.prod(),
    "prod dim": lambda x: x.prod(0),
    "max": lambda x: x.max(),
    "max dim": lambda x: x.max(1),
    "min dim": lambda x: x.min(0, keepdim=True),
    "amax": lambda x: x.amax(1),
    "amin": lambda x: x.amin((0, 1)),
    "aminmax": lambda x: x.aminmax(dim=0),
    "argmax": lambda x: x.argmax(),
    "argmin": lambda x: x.argmin(1),
    "any": lambda x: x.any(0),
    "all": lambda x: x.all(1),
    "count_nonzero": lambda x: x.count_nonzero(0),
    "var": lambda x: x.var(),
    "std": lambda x: x.std(0, unbiased=False),
    "var_mean": lambda x: torch.var_mean(x, 0, correction=2),
    "norm": lambda x: x.norm(dim=0),
    "norm 1": lambda x: x.norm(1),
    "norm 3": lambda x: x.norm(3, 0),
    "norm inf": lambda x: torch.linalg.vector_norm(x, inf, 0),
    "matrix norm": lambda x: torch.linalg.norm(x, 1),
    "logsumexp": lambda x: x.logsumexp(0),
    "softmax": lambda x: x.softmax(0),
    "log_softmax": lambda x: x.log_softmax(1),
    "cumsum": lambda x: x.cumsum(0),
    "cumprod": lambda x: x.cumprod(0),
    "cummax": lambda x: x.cummax(0),
    "cummin": lambda x: x.cummin(1),
    "diff": lambda x: x.diff(2, 0),
    "sort": lambda x: x.sort(0, descending=True),
    "argsort": lambda x: x.argsort(),
    "topk": lambda x: x.topk(2, 0),
    "kthvalue": lambda x: x.kthvalue(2, 0),
    "median": lambda x: x.median(),
    "median dim": lambda x: x.median(0),
    "nanmedian": lambda x: x.nanmedian(0),
}


def digits(tensor):
    return " ".join(f"{value + 0.0:.3g}" for value in tensor.flatten().tolist())


def report(name, form, rows):
    x = torch.tensor(rows, requires_grad=True)
    results = form(x.t())
    results = results if isinstance(results, tuple) else (results,)
    first = results[0]
    print(name, first.stride(), type(first.grad_fn).__name__, *map(digits, results), sep=" | ")
    if first.requires_grad:
        first.backward(torch.arange(1.0, first.numel() + 1).view(first.shape))
        print(" ", digits(x.grad))


for name, form in FORMS.items():
    report(name, form, ORDINARY)
    report(name, form, UNUSUAL)
