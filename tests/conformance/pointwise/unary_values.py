"""Every function of one operand on edge values: result, graph node and gradient."""

import torch
import torch.nn.functional as F

inf, nan = float("inf"), float("nan")
VALUES = [-inf, -3.0, -1.0, -0.5, -0.0, 0.25, 1.0, 2.5, 30.0, inf, nan]

FUNCTIONS = """abs neg sign reciprocal sqrt rsqrt square exp exp2 expm1 log log2 log10 log1p sin
cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc erfinv lgamma sinc sigmoid
logit floor ceil round trunc frac deg2rad rad2deg nan_to_num relu selu celu"""
ACTIVATIONS = """relu6 silu mish softplus leaky_relu elu hardtanh hardsigmoid hardswish logsigmoid
softsign tanhshrink hardshrink softshrink gelu"""


def digits(tensor):
    return " ".join(f"{value:.4g}" for value in tensor.tolist())


def report(name, function, values=VALUES):
    x = torch.tensor(values, requires_grad=True)
    y = function(x)
    y.sum().backward()
    print(name, type(y.grad_fn).__name__, digits(y), "|", digits(x.grad))


for name in FUNCTIONS.split():
    report(name, getattr(torch, name))

# PyTorch's own activation kernels disagree with each other on values that are not finite.
FINITE = VALUES[1:-2]
for name in ACTIVATIONS.split():
    report(name, getattr(F, name), FINITE)
report("gelu tanh", lambda x: F.gelu(x, approximate="tanh"), FINITE[:-1])
report("softplus", lambda x: F.softplus(x, beta=2, threshold=3), FINITE)
report("leaky_relu", lambda x: F.leaky_relu(x * 1, 0.2, inplace=True), FINITE)
report("elu", lambda x: F.elu(x * 1, alpha=2.0, inplace=True), FINITE)
report("threshold", lambda x: F.threshold(x, 0.25, 7), FINITE)
report("hardtanh", lambda x: F.hardtanh(x, -0.5, 2), FINITE)

report("digamma", torch.digamma, [-2.25, -0.5, -0.0, 0.25, 1.0, 30.0, inf, nan])
report("round 1", lambda x: x.round(decimals=1))
report("round -1", lambda x: x.round(decimals=-1))
report("logit eps", lambda x: x.logit(0.3))
report("nan_to_num", lambda x: x.nan_to_num(7, 8, 9))
report("clamp", lambda x: x.clamp(-1, 1))
report("clamp min", lambda x: x.clamp(min=0.25))
report("clamp max", lambda x: x.clip(max=0.25))
report("clamp crossed", lambda x: x.clamp(1, -1))
report("clamp_min", lambda x: x.clamp_min(1))
report("clamp_max", lambda x: x.clamp_max(1))
for exponent in [0, 1, 2, 3, 4, -1, -2, 0.5, -0.5, 1.5]:
    report(f"pow {exponent}", lambda x: x**exponent)
for base in [0, 0.5, 2, -2]:
    report(f"{base} pow", lambda x: base**x)

for name in "isnan isinf isfinite isposinf isneginf signbit logical_not".split():
    print(name, digits(getattr(torch, name)(torch.tensor(VALUES)).int()))
