"""Functions of several operands on edge values: result, graph node and gradients."""

import torch

inf, nan = float("inf"), float("nan")
PAIRS = [
    (7.0, 2.0), (-7.0, 2.0), (7.0, -2.0), (1.0, 0.1), (2.0, 2.0), (0.0, 3.0), (3.0, 0.0),
    (0.0, 0.0), (-0.0, -2.0), (inf, 2.0), (-2.0, inf), (-inf, -inf), (nan, 1.0), (1.0, nan),
]  # fmt: skip
FUNCTIONS = """add sub rsub mul div remainder fmod pow maximum minimum fmax fmin atan2 hypot copysign
logaddexp logaddexp2 xlogy clamp_min clamp_max"""


def digits(tensor):
    return "None" if tensor is None else " ".join(f"{value:.4g}" for value in tensor.tolist())


def report(name, function):
    x, y = (torch.tensor(column, requires_grad=True) for column in zip(*PAIRS))
    result = function(x, y)
    result.sum().backward()
    print(name, type(result.grad_fn).__name__, len(result.grad_fn.next_functions), digits(result))
    print(" ", digits(x.grad), "|", digits(y.grad))


for name in FUNCTIONS.split():
    report(name, getattr(torch, name))
for mode in [None, "floor", "trunc"]:
    report(f"div {mode}", lambda x, y: x.div(y, rounding_mode=mode))
report("add alpha", lambda x, y: x.add(y, alpha=-0.5))
report("sub alpha", lambda x, y: x.sub(y, alpha=3))
report("lerp number", lambda x, y: x.lerp(y, 0.75))
report("lerp", lambda x, y: x.lerp(y, y))
report("addcmul", lambda x, y: x.addcmul(x, y, value=2))
report("addcdiv", lambda x, y: x.addcdiv(x, y, value=2))
report("clamp", lambda x, y: x.clamp(y, y + 2))
report("clamp crossed", lambda x, y: x.clamp(y, 4 - y))
report("where", lambda x, y: torch.where(x > y, x, y))
report("masked_fill", lambda x, y: x.masked_fill(x > 1, y[0]))
report("mul_", lambda x, y: (x * 1).mul_(y))
report("pow_", lambda x, y: (x * 1).pow_(y))
report("number - x", lambda x, y: 1 - x)
report("number / x", lambda x, y: 3 / x)
report("x % number", lambda x, y: x % -3)

x, y = (torch.tensor(column) for column in zip(*PAIRS))
for name in "floor_divide heaviside eq ne lt le gt ge logical_and logical_or logical_xor".split():
    print(name, digits(getattr(torch, name)(x, y).float()))
print(digits(torch.isclose(x, y).int()), "|", digits(x.isclose(x + 1e-6, equal_nan=True).int()))

WHOLE = """add sub mul floor_divide remainder fmod pow gcd lcm maximum bitwise_and bitwise_or
bitwise_xor bitwise_left_shift bitwise_right_shift"""
for dtype in [torch.uint8, torch.int8, torch.int64]:
    x = torch.tensor([7, -7, 7, -7, 0, 127, -126, 1, -1, 100]).to(dtype)
    y = torch.tensor([2, 2, -2, -2, 5, 3, -1, -3, -3, 70]).to(dtype)
    for name in WHOLE.split():
        print(dtype, name, getattr(torch, name)(x, y).tolist())
    print(dtype, (-x).tolist(), (~x).tolist(), abs(x).tolist(), (x + 300).tolist())
