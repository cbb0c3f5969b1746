"""Float sums agree with PyTorch to the last bit, whatever the length, axis and layout."""

import torch

torch.manual_seed(0)


def bits(tensor):
    """A checksum that any changed bit shows in."""
    integers = tensor.reshape(-1).view(torch.int32)
    return integers.sum().item()


for dtype in [torch.float32, torch.float64]:
    cells = torch.rand(30000, dtype=dtype) - 0.4
    print(*(bits(cells[:n].sum()) for n in [3, 7, 8, 13, 31, 32, 100, 513, 9000, 30000]))
    print(bits(cells[::3].sum()), bits(cells[:777].mean()), bits(cells[:50].cumsum(0)))
    for shape in [(5, 3), (70, 6), (20, 45), (300, 9), (3, 17, 40), (6, 5, 4, 7)]:
        x = cells[: torch.Size(shape).numel()].view(shape)
        for view in [x, x.transpose(0, -1), x[..., ::2]]:
            axes = [*range(x.dim()), (0, -1), None]
            print(*(bits(view.sum(axis)) for axis in axes))

print(torch.full((5000,), 0.1).half().sum(), torch.ones(1000).bfloat16().mean())
