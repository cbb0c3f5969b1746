import torch

column = torch.tensor([[10], [20], [30]])
wide = column.expand(3, 4)  # stride 0
tiled = column.repeat(1, 4)  # new cells
print(wide.stride(), tiled.stride())

column[0] = 99
print(wide[0], tiled[0])
