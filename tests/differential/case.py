"""The state of one random program: its operands so far, and whether it is meant to be wrong."""

import math
import re
from random import Random

from operands import (
    DTYPE_GROUPS,
    Operand,
    Shape,
    is_float,
    literal,
    operand_source,
    random_shape,
    random_size,
)

RANKS = [0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5]
FAULTY_SHARE = 0.75


class Case:
    def __init__(self, rng: Random, *, numpy: bool) -> None:
        self.rng = rng
        self.numpy = numpy
        self.lines: list[str] = []
        self.operands: dict[str, Operand] = {}
        self.sizes: dict[str, int] = {}
        self.axes: list[int] = []  # those drawn so far, in order
        self.may_go_wrong = rng.random() < FAULTY_SHARE
        self.wants_gradients = not numpy and rng.random() < 0.4

    @property
    def x(self) -> Operand:
        return self.operands["x"]

    @property
    def axis_size(self) -> int:
        """The size of x along the axis drawn last, or else along its first."""
        return self.x.shape[self.axes[-1] if self.axes else 0] if self.x.rank else 1

    def slips(self) -> bool:
        """Whether to make a mistake here. A program gets one deliberate mistake at most."""
        slipped = self.may_go_wrong and self.rng.random() < 0.6
        self.may_go_wrong &= not slipped
        return slipped

    def dtype(self, group: str) -> str:
        dtype = self.rng.choice(DTYPE_GROUPS[group])
        return "float64" if self.numpy and dtype == "bfloat16" else dtype

    def spoiled(self, shape: Shape) -> Shape:
        """Usually `shape`, and as a mistake one that differs in a size or in rank."""
        if not self.slips():
            return shape
        if not shape or self.rng.random() < 0.25:
            return shape[1:] if shape and self.rng.random() < 0.5 else (2, *shape)
        axis = self.rng.randrange(len(shape))
        return (*shape[:axis], shape[axis] + self.rng.randint(1, 2), *shape[axis + 1 :])

    def shrunk(self, shape: Shape) -> Shape:
        """A shape that broadcasts to `shape`."""
        start = self.rng.randint(0, len(shape)) if self.rng.random() < 0.4 else 0
        return tuple(1 if self.rng.random() < 0.2 else size for size in shape[start:])

    def broadcastable(self, shape: Shape) -> Shape:
        grown = tuple(random_size(self.rng) if size == 1 else size for size in shape)
        if self.rng.random() < 0.15:
            grown = (random_size(self.rng), *grown)
        return self.shrunk(grown if math.prod(grown) <= 64 else shape)

    def named_size(self, name: str) -> int:
        """A number as it is, or the size that a letter has throughout the program."""
        if name.isdigit():
            return int(name)
        return self.sizes.setdefault(name, random_size(self.rng))

    def named_shape(self, pattern: str) -> Shape:
        """The shape for "(b,m,3)". A "*" stands for batch axes that broadcast with each other."""
        shape: list[int] = []
        for name in filter(None, pattern.strip("()").split(",")):
            if name == "*":
                shape += self.shrunk(tuple(map(self.named_size, "UV"[self.rng.randint(0, 2) :])))
            else:
                shape.append(self.named_size(name))
        return tuple(shape)

    def free_shape(self, words: set[str]) -> Shape:
        ranks = RANKS
        for word in words:
            if match := re.fullmatch(r"(\d)d(\+?)", word):
                least = int(match[1])
                ranks = [rank for rank in RANKS if rank >= least] if match[2] else [least]
        if ranks is not RANKS and self.rng.random() < 0.4 and self.slips():
            ranks = RANKS
        return random_shape(self.rng, self.rng.choice(ranks), may_be_empty="full" not in words)

    def choose_shape(self, name: str, words: set[str]) -> Shape:
        if pattern := next((word for word in words if word.startswith("(")), None):
            shape = self.named_shape(pattern)
            return self.spoiled(shape) if self.rng.random() < 0.6 else shape
        if name == "x" or "free" in words:
            return self.free_shape(words)
        shape = self.x.shape
        if "along" in words and shape:
            axis = self.axes[-1] if self.axes else 0
            shape = (*shape[:axis], random_size(self.rng), *shape[axis + 1 :])
        elif "into" in words:
            shape = self.shrunk(shape)
        elif "same" not in words and self.rng.random() < 0.7:
            shape = self.broadcastable(shape)
        return self.spoiled(shape)

    def choose_dtype(self, name: str, words: set[str]) -> str:
        group = next((group for group in DTYPE_GROUPS if group in words), "any")
        is_demanded = group != "any" or "like" in words
        if is_demanded and self.rng.random() < 0.5 and self.slips():
            return self.dtype("any")
        fits_x = name != "x" and self.x.dtype in DTYPE_GROUPS[group]
        if "like" in words or (fits_x and self.rng.random() < 0.6):
            return self.x.dtype
        return self.dtype(group)

    def operand(self, name: str, words: set[str]) -> str:
        """Defines the operand on first use. README.md lists the words."""
        if name in self.operands:
            return name
        shape, dtype = self.choose_shape(name, words), self.choose_dtype(name, words)
        by_chance = self.wants_gradients and "plain" not in words and self.rng.random() < 0.8
        operand = Operand(name, shape, dtype, is_float(dtype) and ("grad" in words or by_chance))
        source = operand_source(self.rng, operand, words, numpy=self.numpy)
        self.operands[name] = operand
        if not operand.requires_grad:
            self.lines.append(f"{name} = {source}")
        elif "target" in words and not self.slips():  # a leaf cannot be changed in place
            leaf = Operand(f"{name}_leaf", shape, dtype, requires_grad=True)
            self.operands[leaf.name] = leaf
            self.lines += [
                f"{leaf.name} = {source}.requires_grad_()",
                f"{name} = {leaf.name}.clone()",
            ]
        else:
            self.lines.append(f"{name} = {source}.requires_grad_()")
        return name

    def positions(self, shape: Shape, size: int, *, negative: bool, distinct: bool = False) -> str:
        """An int64 tensor of positions on an axis of that size."""
        count, choices = math.prod(shape), range(-size if negative else 0, max(size, 1))
        if distinct and count <= size:
            values = self.rng.sample(range(size), count)
        else:
            values = self.rng.choices(choices, k=count)
        if values and self.slips():
            values[self.rng.randrange(count)] = self.rng.choice([size, -size - 1])
        dtype = self.rng.choice(["int32", "float32"]) if self.rng.random() < 0.03 else "int64"
        return literal([str(value) for value in values], shape, dtype, numpy=self.numpy)

    def mask(self, shape: Shape) -> str:
        shape = self.spoiled(shape)
        values = [str(self.rng.random() < 0.5) for _ in range(math.prod(shape))]
        return literal(values, shape, "bool", numpy=self.numpy)
