import torch

a = torch.arange(6).view(2, 3)
b = a.t()

try:
    b.view(6)  # no single stride reads 0, 3, 1, 4, 2, 5
except RuntimeError as error:
    print(error)

flat = b.reshape(6)  # so reshape copies
same = a.reshape(6)  # here it has no need to
print(flat, same)
