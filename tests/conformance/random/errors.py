import torch


def attempt(label, function):
    try:
        print(label, function())
    except (RuntimeError, IndexError, ValueError, TypeError) as error:
        print(label, type(error).__name__, error)


def ones(dtype=torch.float32):
    return torch.ones(2, dtype=dtype)


calls = [
    lambda: torch.rand(2, dtype=torch.int64),
    lambda: torch.randn(2, dtype=torch.int64),
    lambda: torch.randn(0, dtype=torch.int64),
    lambda: torch.rand(2, -1),
    lambda: torch.randint(3, 3, (2,)),
    lambda: torch.randint(300, (2,), dtype=torch.uint8),
    lambda: torch.randint(-1, 2, (2,), dtype=torch.bool),
    lambda: torch.randint(70000, (2,), dtype=torch.float16),
    lambda: torch.randint(3, (2,), requires_grad=True),
    lambda: torch.randperm(-1),
    lambda: torch.randperm(300, dtype=torch.uint8),
    lambda: torch.randperm(3000, dtype=torch.float16),
    lambda: torch.normal(0, -1.5e-7, (2,)),
    lambda: torch.normal(ones(), -ones()),
    lambda: torch.normal(ones(), torch.ones(3)),
    lambda: ones().uniform_(2, 1),
    lambda: ones().uniform_(-3e38, 3e38),
    lambda: ones(torch.float16).uniform_(0, 1e5),
    lambda: torch.ones(1).expand(3).uniform_(),
    lambda: ones().requires_grad_().normal_(),
    lambda: ones().requires_grad_().normal_(0, -1),
    lambda: ones(torch.int32)[:1].expand(3).normal_(),
    lambda: ones().exponential_(0),
    lambda: ones(torch.int64).exponential_(),
    lambda: ones().geometric_(1),
    lambda: ones().bernoulli_(2),
    lambda: ones().bernoulli_(torch.ones(3)),
    lambda: torch.bernoulli(ones() * 2),
    lambda: torch.bernoulli(ones(torch.int64)),
    lambda: torch.multinomial(torch.ones(2, 2, 2), 1),
    lambda: torch.multinomial(ones(torch.int64), 1),
    lambda: torch.multinomial(ones(), 0),
    lambda: torch.multinomial(ones(), 3),
    lambda: torch.multinomial(-ones(), 1),
    lambda: torch.multinomial(-ones(), 2, True),
    lambda: torch.multinomial(ones() / 0, 2, True),
    lambda: torch.multinomial(ones() * 0, 1),
    lambda: torch.rand(2, 3, device="meta"),
    lambda: type(ones().requires_grad_().clone().uniform_().grad_fn),
    lambda: type(torch.normal(ones().requires_grad_(), 2.0).grad_fn),
]
for number, call in enumerate(calls):
    attempt(number, call)
