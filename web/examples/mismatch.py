import torch

scores = torch.tensor([[1, 2, 5], [3, 3, 4]])
totals = scores.sum(dim=1)

try:
    scores / totals  # 3 meets 2
except RuntimeError as error:
    print(error)

totals = scores.sum(dim=1, keepdim=True)
shares = scores / totals
print(shares)
