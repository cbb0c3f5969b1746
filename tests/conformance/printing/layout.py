import torch

print(torch.arange(40), torch.arange(30) / 7, torch.arange(24).view(2, 1, 3, 4), sep="\n")
print(torch.arange(1000)[:60].view(2, 30), torch.arange(1001), sep="\n")
print(torch.arange(1400.0).view(7, 200), torch.arange(1400).view(2, 7, 100), sep="\n")
print(torch.ones(1).expand(100000, 100000))

# Cells that a summary hides have no say in the width.
hidden = torch.ones(2000)
hidden[1000] = 1e20
print(hidden)

for shape in [(0,), (0, 3), (2, 0, 2)]:
    for dtype in (torch.float32, torch.int64, torch.bool):
        print(torch.zeros(shape, dtype=dtype), torch.zeros(shape, dtype=dtype, device="meta"))

# Suffixes move to a new line one by one.
for count in range(3, 11):
    leaf = torch.full((count,), 0.5, dtype=torch.float64, requires_grad=True)
    print(leaf, leaf * 2, sep="\n")

torch.set_default_dtype(torch.float64)
print(torch.ones(1), torch.ones(1, dtype=torch.float32))
