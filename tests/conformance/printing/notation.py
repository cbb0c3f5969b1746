import torch

nan, inf = float("nan"), float("inf")
rows = [
    [1.0, -2.0, 30.0], [0.5, -1.25, 100.0], [1.0, 1000.0], [1.0, 1001.0], [1e8], [1.1e8],
    [1e-4, 1e-3], [9e-5], [0.0, -0.0], [nan, inf, -inf], [nan, 1.5], [-inf, 2.0, 0.0],
    [0.0, 1e-5], [1e30, 1e-30], [0.99999, 5.0], [0.00005, 0.00015, 0.00025], [123456.789],
]
for row in rows:
    for dtype in (torch.float32, torch.float64, torch.float16, torch.bfloat16):
        print(torch.tensor(row, dtype=torch.float64).to(dtype))
print(torch.tensor([1e300, 1.0], dtype=torch.float64))

for dtype in (torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64):
    print(torch.tensor([[0, 1], [-100, 20]]).to(dtype), torch.tensor(3).to(dtype))
print(torch.tensor([-(2**63), 2**63 - 1]))
