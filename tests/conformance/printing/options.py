import torch

samples = [torch.arange(24).view(2, 12) / 7, torch.tensor([1.0, 1e5]), torch.arange(10)]
for options in [
    dict(precision=0), dict(precision=9), dict(sci_mode=True), dict(sci_mode=False),
    dict(linewidth=30), dict(linewidth=1), dict(threshold=5), dict(threshold=5, edgeitems=1),
    dict(threshold=5, edgeitems=0), dict(edgeitems=0), dict(profile="short", threshold=5),
]:
    torch.set_printoptions(profile="default")
    torch.set_printoptions(**options)
    print(options, *samples, sep="\n")

torch.set_printoptions(profile="full")
print(len(str(torch.arange(2000))))

# Every call resets sci_mode, and no other option.
torch.set_printoptions(sci_mode=True, precision=1)
torch.set_printoptions(linewidth=100)
print(torch.tensor([1.25, 2.5]))
