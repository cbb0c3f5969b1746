import torch

x = torch.arange(12).view(3, 1, 4)
y = torch.arange(8).view(2, 4) * 100

# Step to the end, then point at out.
out = x + y
print(out.shape)
print(out[2, 1, 3].item())
