"""A result's strides follow its operands', also on axes of size 1 and through a cast."""

import torch


def block(*shape):
    return torch.ones(shape)


LAYOUTS = {
    "contiguous": block(2, 3, 4),
    "permuted": block(4, 2, 3).permute(1, 2, 0),
    "reversed": block(4, 3, 2).permute(2, 1, 0),
    "gaps": block(4, 6, 2).permute(2, 1, 0)[:, ::2],
    "expanded": block(4, 2).t().unsqueeze(1).expand(2, 3, 4),
    "thin": block(4, 1, 2).permute(2, 1, 0),
    "column": block(1, 3).t(),
    "empty": block(4, 0, 2).permute(2, 1, 0)[:, :, :1],
    "channels_last": block(2, 2, 3, 4).contiguous(memory_format=torch.channels_last),
    "one channel": block(2, 3, 4, 1).permute(0, 3, 1, 2),
}


def strides(*tensors):
    return " ".join(",".join(map(str, tensor.stride())) for tensor in tensors)


for name, x in LAYOUTS.items():
    mask = x > 0
    print(name, strides(x))
    print(" ", strides(-x, x + 1, 1 - x, x**2, 2**x, x.clamp(0, 1), mask, x.long().exp()))
    print(" ", strides(x.nan_to_num(), x.isnan(), x.masked_fill(mask, 0), x.where(mask, 0)))
    fitting = [y for y in LAYOUTS.values() if 0 not in y.shape and 0 not in x.shape]
    print(" ", strides(*(x + y for y in fitting)))
    print(" ", strides(*(x.int() * y for y in fitting)))
