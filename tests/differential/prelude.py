"""The start of every generated script. It runs under both PyTorch and stridelab."""

import warnings
from collections.abc import Callable
from typing import Any

import torch

nan = float("nan")
inf = float("inf")


def numpy() -> Any:
    """NumPy with its default settings. Only the programs that use it load it."""
    import numpy as np

    np.set_printoptions(precision=8, threshold=1000, edgeitems=3, linewidth=75, suppress=False)
    return np


def is_array(value: Any) -> bool:
    return type(value).__name__ == "ndarray"


def show(value: Any) -> None:
    if isinstance(value, torch.Tensor):
        print(value)
        print("layout", tuple(value.shape), value.stride(), value.storage_offset(), value.dtype)
    elif is_array(value):
        print(repr(value))
        print("layout", value.shape, value.strides, value.dtype, value.flags.writeable)
    elif type(value) in (tuple, list) and any(hasattr(item, "shape") for item in value):
        print(type(value).__name__, len(value))
        for item in value:
            show(item)
    else:
        print(repr(value))


def shares_memory(result: Any, operand: Any) -> bool:
    if is_array(result) and is_array(operand):
        return bool(numpy().shares_memory(result, operand))
    if isinstance(result, torch.Tensor) and isinstance(operand, torch.Tensor):
        address = result.untyped_storage().data_ptr()
        return bool(result.numel() and address and address == operand.untyped_storage().data_ptr())
    return False


def show_gradients(results: list[Any], operands: dict[str, Any]) -> None:
    outputs = [item for item in results if isinstance(item, torch.Tensor) and item.requires_grad]
    if not outputs:
        return
    seeds = []
    for output in outputs:
        weights = [(1 + cell % 5) / 2 for cell in range(output.numel())]
        seeds.append(
            torch.tensor(weights, dtype=output.dtype, device=output.device).view(output.shape)
        )
    print("backward")
    torch.autograd.backward(outputs, seeds)
    for name, operand in operands.items():
        if operand.is_leaf and operand.requires_grad:
            print("gradient of", name)
            show(operand.grad)


def report(result: Any, **operands: Any) -> None:
    show(result)
    results = list(result) if isinstance(result, (tuple, list)) else [result]
    for name, operand in operands.items():
        if result is operand:
            print("alias: is", name)
        elif results and shares_memory(results[0], operand):
            print("alias: shares", name)
    show_gradients(results, operands)


def run(program: Callable[[], None]) -> None:
    torch.manual_seed(0)
    torch.set_warn_always(True)
    torch.set_grad_enabled(True)
    torch.set_default_dtype(torch.float32)
    torch.set_printoptions(profile="default")
    ending = ""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            program()
        except Exception as error:
            ending = f"!! {type(error).__name__}: {error}\n"
    for warning in caught:
        message = str(warning.message).split(" (Triggered internally at")[0]
        print(f"warning {warning.category.__name__}: {message}")
    print(ending + "=== end of program ===", flush=True)
