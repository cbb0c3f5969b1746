"""Which of several equal values an ordering op reports."""

import torch

torch.manual_seed(0)
for length in [2, 3, 5, 9, 20, 50, 200]:
    x = torch.randint(0, 4, (length,))
    k = min(length // 2 + 1, 24)
    print(x.topk(k).indices.tolist(), x.topk(2, largest=False).indices.tolist())
    print(x.topk(k, sorted=False).indices[:8].tolist(), x.argsort(descending=True)[:8].tolist())
    print(x.float().sort().indices[:8].tolist(), x.sort(stable=True).indices[:8].tolist())
    picks = [x.kthvalue(1), x.kthvalue(k), x.median(0), x.mode(), x.max(0), x.min(0)]
    print([pick.indices.item() for pick in picks])

x = torch.tensor([[2, 0, 2], [1, 1, 0], [2, 0, 2], [1, 0, 5]])
print(x.max(1), x.sort(0), x.aminmax(), sep="\n")
print(x.unique(return_inverse=True, return_counts=True))
print(x.unique(dim=0, return_inverse=True), x.unique(dim=1))
print(x.unique_consecutive(return_counts=True))
print(torch.tensor([0.0, float("nan"), 1.0, float("nan"), 1.0]).unique(return_counts=True))
print(x.flatten().bincount(), x[0].bincount(torch.tensor([0.5, 1.0, 2.0]), minlength=4))
