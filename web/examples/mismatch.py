import torch

scores = torch.tensor([[1.0, 2.0, 5.0], [3.0, 3.0, 4.0]])
totals = scores.sum(dim=1)

try:
    scores / totals  # the 2 lines up with the 3
except RuntimeError as error:
    print(error)

totals = scores.sum(dim=1, keepdim=True)
shares = scores / totals
print(shares)
