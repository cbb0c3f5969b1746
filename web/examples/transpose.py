import torch

# Click a line to draw it. Point at a cell to follow it.
a = torch.arange(6).view(2, 3)
b = a.t()  # the same six cells, strides swapped
print(b)
print(a.stride(), b.stride())

b[2, 1] = 50  # a sees this write too
print(a)

c = b.contiguous()  # a copy, in b's reading order
print(c.stride())
