import warnings

import torch
from torch import nn
from torch import tensor as T


def check(case):
    """Runs one case on fresh tensors and prints its result, warnings or error."""
    global x, i, v, s, w, m
    x = torch.tensor([[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]])
    i = x.long()
    v = torch.arange(3.0)
    s = torch.tensor(1.0)
    w = (x + 1).requires_grad_()
    m = torch.ones(2, 3, device="meta")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = case()
            print(repr(result))
            if isinstance(result, torch.Tensor):
                print("  ", tuple(result.shape), result.stride(), result.storage_offset())
        except Exception as error:
            print(f"{type(error).__name__}: {error}")
    for warning in caught:
        print("  warning:", str(warning.message).split(" (Triggered")[0])


@check
def case():
    torch.manual_seed(0)
    return [
        f(torch.empty(2, 3))
        for f in (
            nn.init.uniform_,
            nn.init.normal_,
            nn.init.ones_,
            nn.init.zeros_,
            nn.init.eye_,
            nn.init.xavier_uniform_,
            nn.init.xavier_normal_,
            nn.init.kaiming_uniform_,
            nn.init.kaiming_normal_,
        )
    ]


@check
def case():
    torch.manual_seed(0)
    return nn.init.kaiming_normal_(
        torch.empty(2, 1, 2), mode="fan_out", nonlinearity="relu"
    ), nn.init.xavier_uniform_(w, nn.init.calculate_gain("tanh"))


check(lambda: nn.init.constant_(w, 2))
check(lambda: nn.init.eye_(w))
check(lambda: nn.init.xavier_uniform_(v))
check(lambda: nn.init.kaiming_uniform_(x, mode="both"))
check(lambda: nn.init.calculate_gain("gelu"))
check(lambda: nn.Linear(0, 2).bias)
check(lambda: nn.Linear(3, 2).to("meta").weight)
check(lambda: nn.Linear(3, 2, device="meta").to_empty(device="cpu").weight.device)
check(lambda: nn.Linear(3, 2).apply(print))


@check
def case():
    torch.manual_seed(0)
    return nn.Linear(3, 2).state_dict(), nn.Linear(2, 1, dtype=torch.double).weight.tolist()
