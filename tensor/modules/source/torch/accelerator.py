"""The device-neutral way to ask for a GPU. Only the pretend one can answer."""

from __future__ import annotations

import torch


def is_available() -> bool:
    return bool(torch.cuda.is_available())


def device_count() -> int:
    return int(torch.cuda.device_count())


def current_accelerator(check_available: bool = False) -> torch.device | None:
    """The pretend GPU is available whenever it exists, so there is nothing more to check."""
    return torch.device("cuda") if is_available() else None
