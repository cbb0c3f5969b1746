import torch

floats = [torch.float32, torch.float64, torch.float16, torch.bfloat16]
integers = [torch.bool, torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64]


def draw(label, function):
    """Prints the draws, then one more, which shows how much of the stream they used."""
    torch.manual_seed(42)
    print(label, function(), torch.randint(1000, ()))


for dtype in floats:
    draw("rand", lambda: torch.rand(2, 3, dtype=dtype))
    for count in (0, 3, 15, 16, 17, 32):
        draw(f"randn {count}", lambda: torch.randn(count, dtype=dtype)[-6:])
    draw("uniform_", lambda: torch.empty(4, dtype=dtype).uniform_(-2, 5))
    draw("normal_", lambda: torch.empty(20, dtype=dtype).normal_(10, 0.5)[:4])
    draw("exponential_", lambda: torch.empty(4, dtype=dtype).exponential_(2))
    draw("log_normal_", lambda: torch.empty(4, dtype=dtype).log_normal_(0, 0.5))
    draw("cauchy_", lambda: torch.empty(4, dtype=dtype).cauchy_())
    draw("bernoulli", lambda: torch.bernoulli(torch.linspace(0, 1, 9, dtype=dtype)))

for dtype in floats + integers:
    draw("random_", lambda: torch.empty(3, dtype=dtype).random_())
    draw("random_ from", lambda: torch.empty(3, dtype=dtype).random_(0, None))
    draw("randint", lambda: torch.randint(2, (8,), dtype=dtype))
    draw("bernoulli_", lambda: torch.empty(8, dtype=dtype).bernoulli_(0.3))

for high in (10, 2**28 - 1, 2**28, 2**40):
    draw(f"randint {high}", lambda: torch.randint(0, high, (3,)))
draw("all 64 bits", lambda: torch.empty(2, dtype=torch.int64).random_(-(2**63), None))
draw("geometric_", lambda: torch.empty(6, dtype=torch.int32).geometric_(0.3))
draw("randperm", lambda: torch.randperm(10))

# Cells are drawn in memory order, and only a contiguous tensor takes normal values in blocks.
draw("transposed", lambda: torch.rand_like(torch.empty(3, 2).t()))
draw("gaps", lambda: torch.zeros(2, 4)[:, ::2].uniform_())
draw("transposed normal", lambda: torch.randn_like(torch.empty(6, 3).t()))
draw("transposed chances", lambda: torch.empty(5, 2).t().bernoulli_(torch.linspace(0, 1, 5)))
draw("spare normal", lambda: (torch.randn(1), torch.rand(1), torch.randn(1)))

means = torch.arange(3.0)
draw("normal", lambda: torch.normal(2, 3, (2, 2)))
draw("normal mean", lambda: torch.normal(means))
draw("normal std", lambda: torch.normal(1.0, means))
draw("normal both", lambda: torch.normal(means[:, None], means))

weights = torch.tensor([[1.0, 0.0, 2.0, 5.0], [3.0, 3.0, 1.0, 1.0]])
for dtype in floats:
    for count, replacement in [(1, False), (1, True), (3, False), (7, True)]:
        draw("multinomial", lambda: torch.multinomial(weights.to(dtype), count, replacement))

# Whole numbers show the last bits, which the usual rule of comparison would forgive.
draw("randn bits", lambda: torch.randn(4096).view(torch.int32).long().sum())
draw("normal_ bits", lambda: torch.empty(999).normal_(0.3, 1.7).view(torch.int32).long().sum())
draw("uniform_ bits", lambda: torch.empty(999).uniform_(-0.3, 1.7).view(torch.int32).long().sum())
draw("into out", lambda: torch.rand(2, 3, out=torch.empty(3, 2, dtype=torch.float64).t()))
draw("normal into out", lambda: torch.normal(means, 2, out=torch.empty(3)))
