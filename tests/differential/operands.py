"""Writes the source of random input tensors and arrays."""

import math
from dataclasses import dataclass
from random import Random

Shape = tuple[int, ...]

FLOATS = ["float32"] * 7 + ["float64"] * 2 + ["float16", "bfloat16"]
INTEGERS = ["int64"] * 4 + ["int32"] * 2 + ["int16", "int8", "uint8"]
DTYPE_GROUPS = {
    "any": FLOATS * 2 + INTEGERS + ["bool"] * 3,
    "number": FLOATS * 2 + INTEGERS,
    "float": FLOATS,
    "wide": ["float32", "float32", "float64"],
    "int": INTEGERS,
    "bits": INTEGERS + ["bool"] * 3,
    "bool": ["bool"],
    "long": ["int64"],
}
SPECIAL_FLOATS = ["nan", "inf", "-inf", "0.0", "-0.0", "1.0", "-1.0", "0.5", "1000.0", "0.001"]


@dataclass(frozen=True)
class Operand:
    name: str
    shape: Shape
    dtype: str
    requires_grad: bool = False

    @property
    def rank(self) -> int:
        return len(self.shape)


def is_float(dtype: str) -> bool:
    return "float" in dtype


def random_size(rng: Random, *, may_be_empty: bool = True) -> int:
    if may_be_empty and rng.random() < 0.03:
        return 0
    return rng.choice([1, 1, 2, 2, 2, 3, 3, 3, 4, 5])


def random_shape(rng: Random, rank: int, *, may_be_empty: bool = True) -> Shape:
    while True:
        shape = tuple(random_size(rng, may_be_empty=may_be_empty) for _ in range(rank))
        if math.prod(shape) <= 48 and max(shape, default=0) * rank <= 20:
            return shape


def float_values(rng: Random, count: int, flavours: set[str]) -> list[str]:
    if "unit" in flavours:
        return [str(rng.randint(1, 99) / 100) for _ in range(count)]
    if "distinct" in flavours:
        return [str(value / 8) for value in rng.sample(range(-count - 9, count + 9), count)]
    if "scaled" in flavours:
        top, spread = rng.randint(-7, 10), rng.choice([0, 0, 1, 2, 3, 5])
        digits = rng.choice([0, 1, 3, 6])
        values = [
            f"{rng.uniform(-9, 9):.{digits}f}e{top - rng.randint(0, spread)}" for _ in range(count)
        ]
    elif rng.random() < 0.25:
        values = [f"{rng.randint(-3, 4)}.0" for _ in range(count)]
    else:
        values = [str(rng.randint(-300, 300) / 100) for _ in range(count)]
    if "finite" not in flavours and rng.random() < 0.12:
        values = [rng.choice(SPECIAL_FLOATS) if rng.random() < 0.3 else v for v in values]
    return values


def integer_values(rng: Random, count: int, dtype: str, flavours: set[str]) -> list[str]:
    bits = int(dtype.lstrip("uint"))
    low, high = (0, 255) if dtype == "uint8" else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
    if "distinct" in flavours:
        return [str(value) for value in rng.sample(range(count + 9), count)]
    if "scaled" in flavours:
        reach = min(10 ** rng.randint(1, 12), high)
        return [str(rng.randint(max(-reach, low), reach)) for _ in range(count)]
    values = [rng.randint(max(-5, low), 9) for _ in range(count)]
    if "finite" not in flavours and rng.random() < 0.08:
        values = [rng.choice([low, high, 100]) if rng.random() < 0.3 else v for v in values]
    return [str(value) for value in values]


def cell_values(rng: Random, count: int, dtype: str, flavours: set[str]) -> list[str]:
    if dtype == "bool":
        return [str(rng.random() < 0.5) for _ in range(count)]
    if is_float(dtype):
        values = float_values(rng, count, flavours)
    else:
        values = integer_values(rng, count, dtype, flavours)
    if "positive" in flavours:
        values = [value.lstrip("-") if 0 < abs(float(value)) < 128 else "1" for value in values]
    return values


def strided_source(rng: Random, shape: Shape, *, numpy: bool) -> tuple[Shape, str]:
    """A shape to allocate, and the views that turn it into a non-contiguous `shape`."""
    base, views = list(shape), ""
    if rng.random() < 0.45:
        axis, kinds = rng.randrange(len(shape)), ["::2", "1:", ":-1"] + ["::-1"] * numpy
        cut = rng.choice(kinds)
        base[axis] = {"::2": 2 * base[axis], "::-1": base[axis]}.get(cut, base[axis] + 1)
        views = f"[{':, ' * axis}{cut}]"
    elif not numpy and rng.random() < 0.2:
        base[rng.randrange(len(shape))] = 1
        views = f".expand({shape})"
    if len(shape) > 1 and (not views or rng.random() < 0.3):
        order = rng.sample(range(len(shape)), len(shape))
        base = [base[order.index(axis)] for axis in range(len(shape))]
        views = f".{'transpose' if numpy else 'permute'}({tuple(order)})" + views
    return tuple(base), views


def operand_source(rng: Random, operand: Operand, flavours: set[str], *, numpy: bool) -> str:
    base, views = operand.shape, ""
    if operand.rank > 0 and "dense" not in flavours and rng.random() < 0.4:
        base, views = strided_source(rng, operand.shape, numpy=numpy)
    values = cell_values(rng, math.prod(base), operand.dtype, flavours)
    return literal(values, base, operand.dtype, numpy=numpy) + views


def nested(values: list[str], shape: Shape) -> str:
    if not shape:
        return values[0]
    step = math.prod(shape[1:])
    rows = (nested(values[row * step : (row + 1) * step], shape[1:]) for row in range(shape[0]))
    return f"[{', '.join(rows)}]"


def literal(values: list[str], shape: Shape, dtype: str, *, numpy: bool) -> str:
    module, maker = ("np", "array") if numpy else ("torch", "tensor")
    if not values:
        return f"{module}.zeros({shape}, dtype={module}.{dtype})"
    return f"{module}.{maker}({nested(values, shape)}, dtype={module}.{dtype})"
