import torch

batch = torch.ones(4, 2, 3)
weight = torch.arange(15.0).view(3, 5)
out = batch @ weight  # one weight serves all 4 matrices
print(out.shape)

try:
    weight @ weight  # 5 columns meet 3 rows
except RuntimeError as error:
    print(error)
