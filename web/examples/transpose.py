import torch

# Click a line, then point at a cell.
a = torch.arange(6).view(2, 3)
b = a.t()  # same cells, strides swapped
print(b)
print(a.stride(), b.stride())

b[2, 1] = 50  # a sees this write too
print(a)

c = b.contiguous()  # a real copy
print(c.stride())
