import torch

batch = torch.ones(4, 2, 3)
weight = torch.arange(15.0).view(3, 5)
out = batch @ weight  # 4 products
print(out.shape)

try:
    weight @ weight  # 5 meets 3
except RuntimeError as error:
    print(error)
