"""The last bit of arithmetic: where float16 and bfloat16 round, and where PyTorch fuses."""

import torch

torch.manual_seed(0)
x, y, z = (torch.rand(3, 128) * 8 - 4).unbind()
BITS = {2: torch.int16, 4: torch.int32}

FORMS = {
    "x + y": lambda x, y, z: x + y,
    "x + 0.1": lambda x, y, z: x + 0.1,
    "0.1 - x": lambda x, y, z: 0.1 - x,
    "x * 0.1": lambda x, y, z: x * 0.1,
    "x / 0.3": lambda x, y, z: x / 0.3,
    "0.3 / x": lambda x, y, z: 0.3 / x,
    "x // y": lambda x, y, z: x // y,
    "x // 0.3": lambda x, y, z: x // 0.3,
    "x % y": lambda x, y, z: x % y,
    "trunc": lambda x, y, z: (x * 100).div(y, rounding_mode="trunc"),
    "x ** 2": lambda x, y, z: x**2,
    "x ** 3": lambda x, y, z: x**3,
    "x ** -2": lambda x, y, z: x**-2,
    "alpha": lambda x, y, z: x.add(y, alpha=0.3),
    "addcmul": lambda x, y, z: x.addcmul(y, z, value=0.3),
    "addcdiv": lambda x, y, z: x.addcdiv(y, z, value=0.3),
    "lerp": lambda x, y, z: x.lerp(y, 0.3),
    "x ** -0.5": lambda x, y, z: x.abs() ** -0.5,
    "decimals": lambda x, y, z: x.round(decimals=1),
}

for name, form in FORMS.items():
    checksums = []
    for dtype in [torch.float16, torch.bfloat16, torch.float32]:
        # Short rows: in longer ones, where PyTorch rounds depends on the processor's vector width.
        rows = zip(*(operand.to(dtype).view(16, 8) for operand in (x, y, z)))
        result = torch.cat([form(*row) for row in rows])
        checksums.append(result.view(BITS[result.element_size()]).sum().item())
    print(name, *checksums)

half = torch.tensor([2048.0, 65504.0, 0.1]).half()
print(half + 1, half * 2, half == 0.1, half + torch.tensor(1e5), half * torch.tensor(1e-8))
print(torch.tensor([2049, 70000]) + half[:2], torch.tensor([16777217]) * 1.0 == 16777216)
