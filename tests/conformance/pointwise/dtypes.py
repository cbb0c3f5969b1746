"""Each op's result dtype for every input dtype. A refusal shows as `-`, and its message below."""

import torch
import torch.nn.functional as F

DTYPES = {
    torch.bool: "b", torch.uint8: "u8", torch.int8: "i8", torch.int16: "i16", torch.int32: "i32",
    torch.int64: "i64", torch.float16: "f16", torch.bfloat16: "bf", torch.float32: "f32",
    torch.float64: "f64",
}  # fmt: skip
UNARY = """abs neg positive sign signbit reciprocal sqrt square exp sin lgamma sigmoid logit floor
ceil round trunc frac deg2rad bitwise_not logical_not isnan isinf nan_to_num relu selu"""
ACTIVATIONS = "relu6 gelu silu mish softplus leaky_relu hardswish logsigmoid softshrink"
BINARY = """add sub mul div floor_divide remainder fmod pow float_power maximum fmin atan2 hypot
copysign logaddexp xlogy gcd bitwise_and bitwise_left_shift logical_or lt isclose"""


def report(name, function):
    cells, refusal = [], None
    for dtype in DTYPES:
        try:
            cells.append(DTYPES[function(torch.ones(2, dtype=dtype)).dtype])
        except RuntimeError as error:
            cells.append("-")
            refusal = refusal or f"  {type(error).__name__}: {error}"
    print(name, *cells)
    if refusal:
        print(refusal)


for name in UNARY.split():
    report(name, getattr(torch, name))
for name in ACTIVATIONS.split():
    report(name, getattr(F, name))
for name in BINARY.split():
    report(name, lambda x: getattr(torch, name)(x, x))

OTHERS = [True, 2, 2.5, torch.tensor(2), torch.tensor(2.0).double(), torch.ones(2).half()]
for other in OTHERS:
    print("with", other)
    report("+", lambda x: x + other)
    report("reflected /", lambda x: other / x)
    report("**", lambda x: x**other)
    report("*=", lambda x: x.mul_(other))
    report("where", lambda x: torch.where(x > 0, x, other))
    report("clamp", lambda x: x.clamp(max=other))
report("alpha", lambda x: x.add(x, alpha=0.5))
report("trunc", lambda x: x.div(x, rounding_mode="trunc"))
report("decimals", lambda x: x.round(decimals=1))
report("lerp", lambda x: x.lerp(x, 0.5))
report("addcmul", lambda x: x.addcmul(x, x))
report("addcdiv", lambda x: x.addcdiv(x, x))
report("exp_", lambda x: x.exp_())
report("eq_", lambda x: x.eq_(1))

torch.set_default_dtype(torch.float64)
report("default float64", lambda x: x / 2)
