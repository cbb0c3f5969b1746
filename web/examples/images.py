import torch

torch.manual_seed(0)
batch = torch.rand(8, 3, 32, 32)  # image, channel, row, column
pixels = batch.permute(0, 2, 3, 1)  # channels last
green = batch[0, 1]

print(batch.stride())
print(pixels.stride(), pixels.is_contiguous())
print(green.storage_offset())
