import torch


def attempt(label, function):
    try:
        print(label, function())
    except (RuntimeError, IndexError, ValueError, TypeError) as error:
        print(label, type(error).__name__, error)


generator = torch.Generator()
print(type(generator), generator.device, generator.initial_seed())
print(torch.rand(2, generator=generator))
print(generator.manual_seed(7) is generator, torch.manual_seed(7) is torch.default_generator)
print(torch.rand(2, generator=generator), torch.rand(2))

for seed in (0, -1, 2**63, 2**64 - 1, 2**64, -(2**63) - 1, 1.5, True):
    attempt(seed, lambda: generator.manual_seed(seed).initial_seed())
torch.manual_seed(3.9)
print(torch.initial_seed(), torch.random.initial_seed())
print(generator.seed() == generator.initial_seed(), generator.seed() != generator.seed())

torch.manual_seed(1)
for draws in (0, 1, 623, 1):
    torch.rand(draws)
    state = torch.get_rng_state()
    print(state.shape, state.dtype, state[:32].tolist(), state.sum())
torch.randn(1)
state = torch.get_rng_state()
first = torch.randn(3)
torch.set_rng_state(state)
print(first, torch.randn(3), torch.randn(3, generator=torch.Generator().set_state(state)))

for state in (3, torch.ones(3), torch.ones(3, dtype=torch.uint8), torch.zeros(5056).byte()):
    attempt("set_state", lambda: generator.set_state(state))
