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


check(lambda: torch.block_diag(x, v, s))
check(lambda: torch.block_diag(i, w))
check(lambda: torch.block_diag())
check(lambda: torch.block_diag(x[None]))
check(
    lambda: torch.autograd.grad(
        (torch.block_diag(w, w[0], w[1, 1]) * torch.arange(28).view(4, 7)).sum(), w
    )
)
check(lambda: torch.cartesian_prod(v, v[:2]))
check(lambda: torch.cartesian_prod(v))
check(lambda: torch.cartesian_prod(x, v))
check(lambda: torch.cartesian_prod(w[0], w[1]).grad_fn.name())
check(lambda: x.dim_order())
check(lambda: x.T.dim_order())
check(lambda: torch.ones(2, 3, 4, 5).to(memory_format=torch.channels_last).dim_order())
check(lambda: torch.ones(2, 1, 4).permute(2, 1, 0).dim_order())
check(lambda: v.expand(2, 3).dim_order())
check(lambda: s.dim_order())
check(lambda: x.as_strided_((2,), (2,), 1))
check(lambda: (w * 1).as_strided_((2,), (2,)))
check(lambda: x.swapaxes_(0, 1))
check(lambda: x.swapdims_(0, 1))
check(lambda: x.tensor_split(T([1]), 1))
check(lambda: x.tensor_split(T(2), 1))
check(lambda: x.tensor_split(T([1, 2]), dim=1))
check(lambda: x.tensor_split(v))
check(lambda: x.tensor_split(i))
check(lambda: x.repeat_interleave(T([1, 2]), dim=0, output_size=3))
check(lambda: x.repeat_interleave(T([1, 2]), dim=0, output_size=4))
check(lambda: x.repeat_interleave(2, output_size=12))
check(lambda: x.repeat_interleave(2, 1, output_size=5))
check(lambda: torch.repeat_interleave(T([1, 2, 0, 1])))
check(lambda: torch.repeat_interleave(i))
check(lambda: x.gather(1, i % 3, sparse_grad=False))
check(lambda: torch.zeros(7, 3).fill_diagonal_(1, wrap=True))
check(lambda: torch.zeros(7, 3).fill_diagonal_(1, False))
check(lambda: x.fill_diagonal_(9, wrap=True))
check(lambda: torch.empty(0).set_(x))
check(lambda: torch.empty(0).set_(x.T).data_ptr() == x.data_ptr())
check(lambda: torch.empty(0).set_(x.untyped_storage(), 1, (2, 2), (1, 2)))
check(lambda: torch.empty(0).set_(x.untyped_storage()))
check(lambda: torch.empty(0).set_(x.untyped_storage(), 0, (3, 2)))
check(lambda: x.set_())
check(lambda: v.set_(i))
check(lambda: w.set_(x))
check(lambda: v.set_(x.untyped_storage(), -1, (2,)))
check(lambda: v.set_(x.untyped_storage(), 4, (4,)).untyped_storage().nbytes())
check(lambda: i.int().set_(v.untyped_storage()))
check(lambda: x.untyped_storage() is x.T.untyped_storage())
check(lambda: x.untyped_storage() == x[0].untyped_storage())
check(lambda: x.untyped_storage() == x.clone().untyped_storage())
check(lambda: id(x.untyped_storage()) == id(x[0].untyped_storage()))
check(lambda: id(x.untyped_storage()) == id(v.untyped_storage()))
check(lambda: v.untyped_storage().is_cuda)
check(lambda: v.untyped_storage().fill_(0).tolist())
check(lambda: v.untyped_storage().untyped().nbytes())
