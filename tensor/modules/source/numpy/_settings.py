"""Settings that last for a block, and the limits of the dtypes."""

from __future__ import annotations

import math
from contextlib import contextmanager

import numpy as np

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["errstate", "finfo", "iinfo", "printoptions"]

_RULE = "-" * 63


@contextmanager
def errstate(**modes: str) -> Iterator[None]:
    previous = np.seterr(**modes)
    try:
        yield
    finally:
        np.seterr(**previous)


@contextmanager
def printoptions(*args: Any, **options: Any) -> Iterator[dict[str, Any]]:
    previous = np.get_printoptions()
    try:
        np.set_printoptions(*args, **options)
        yield np.get_printoptions()
    finally:
        np.set_printoptions(**previous)


class iinfo:
    __module__ = "numpy"

    def __init__(self, int_type: Any) -> None:
        self.dtype = np.dtype(int if isinstance(int_type, int) else int_type)
        self.kind = self.dtype.kind
        if self.kind not in "iu":
            raise ValueError(f"Invalid integer data type {self.kind!r}.")
        self.bits = 8 * self.dtype.itemsize
        self.min = 0 if self.kind == "u" else -(2 ** (self.bits - 1))
        self.max = self.min + 2**self.bits - 1

    def __repr__(self) -> str:
        return f"iinfo(min={self.min}, max={self.max}, dtype={self.dtype})"

    def __str__(self) -> str:
        limits = f"min = {self.min}\nmax = {self.max}"
        return f"Machine parameters for {self.dtype}\n{_RULE}\n{limits}\n{_RULE}\n"


class finfo:
    __module__ = "numpy"

    def __init__(self, dtype: Any) -> None:
        self.dtype = np.dtype(float if isinstance(dtype, float) else dtype)
        if self.dtype.kind != "f":
            raise ValueError(f"data type {self.dtype!r} not compatible with finfo")
        self.bits = 8 * self.dtype.itemsize
        self.nexp = self.iexp = {16: 5, 32: 8, 64: 11}[self.bits]
        self.nmant = self.bits - self.nexp - 1
        self.maxexp = 2 ** (self.nexp - 1)
        self.minexp = 2 - self.maxexp
        self.machep = -self.nmant
        self.negep = self.machep - 1
        self.precision = int(self.nmant * math.log10(2))
        number = self.dtype.type
        self.eps = number(2.0**self.machep)
        self.epsneg = number(2.0**self.negep)
        self.max = number(math.ldexp(1 - 2.0**self.negep, self.maxexp))
        self.min = -self.max
        self.resolution = number(f"1e-{self.precision}")
        self.tiny = self.smallest_normal = number(2.0**self.minexp)
        self.smallest_subnormal = number(2.0 ** (self.minexp - self.nmant))

    def __repr__(self) -> str:
        limits = f"resolution={self.resolution!s}, min={self.min!s}, max={self.max!s}"
        return f"finfo({limits}, dtype={self.dtype})"

    def __str__(self) -> str:
        return (
            f"Machine parameters for {self.dtype}\n{_RULE}\n"
            f"precision = {self.precision}   resolution = {self.resolution!s}\n"
            f"machep = {self.machep}   eps =        {self.eps!s}\n"
            f"negep =  {self.negep}   epsneg =     {self.epsneg!s}\n"
            f"minexp = {self.minexp}   tiny =       {self.tiny!s}\n"
            f"maxexp = {self.maxexp}   max =        {self.max!s}\n"
            f"nexp =   {self.nexp}   min =        -max\n"
            f"smallest_normal = {self.tiny!s}   smallest_subnormal = {self.smallest_subnormal!s}\n"
            f"{_RULE}\n"
        )
