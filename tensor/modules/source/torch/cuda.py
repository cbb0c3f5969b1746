"""There is no GPU here, unless the pretend one is switched on."""

from __future__ import annotations

import torch


def _require_gpu(device: object = None) -> None:
    if not is_available():
        raise AssertionError("Torch not compiled with CUDA enabled")
    torch._C.resolve_device("cuda" if device is None else device)


def is_available() -> bool:
    return bool(torch._C.has_pretend_cuda())


def device_count() -> int:
    return 1 if is_available() else 0


def current_device() -> int:
    _require_gpu()
    return 0


def get_device_name(device: object = None) -> str:
    _require_gpu(device)
    return "stridelab pretend GPU (computes on the CPU)"


def synchronize(device: object = None) -> None:
    _require_gpu(device)


def empty_cache() -> None:
    """Nothing is cached."""


def manual_seed(seed: int) -> None:
    """Without a GPU there is nothing to seed, and the pretend one shares the CPU's generator."""
    if is_available():
        torch.manual_seed(seed)


manual_seed_all = manual_seed
