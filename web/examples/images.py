import torch

torch.manual_seed(0)
# image, channel, row, column
batch = torch.rand(8, 3, 32, 32)
pixels = batch.permute(0, 2, 3, 1)
green = batch[0, 1]

print(batch.stride())
print(pixels.stride())
print(green.storage_offset())
