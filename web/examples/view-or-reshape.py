import torch

a = torch.arange(6).view(2, 3)
b = a.t()

try:
    b.view(6)  # no stride reads 0, 3, 1, 4
except RuntimeError as error:
    print(error)

flat = b.reshape(6)  # so reshape copies
same = a.reshape(6)  # here it need not
print(flat, same)
