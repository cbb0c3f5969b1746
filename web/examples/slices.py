import torch

grid = torch.arange(12).view(3, 4)
row = grid[1]  # starts 4 cells in
column = grid[:, 2]  # jumps 4 cells
corners = grid[::2, ::3]
print(row.storage_offset(), column.stride())

column.fill_(-1)  # every alias sees this
print(grid)
print(row)
