"""Random numbers. A seed gives CPython's stream, so each method draws just as CPython's does."""

from __future__ import annotations

import math
import time
from itertools import accumulate
from operator import index

import _native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_STATE_VERSION = 3


@_native.incomplete
class Random(_native.Twister):
    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def seed(self, a: Any = None, version: int = 2) -> None:
        """The version only says how text becomes a number."""
        if isinstance(a, str | bytes):
            _native.not_supported("random.seed with text")
        if not isinstance(a, int | float | None):
            raise TypeError(
                "The only supported seed types are:\nNone, int, float, str, bytes, and bytearray."
            )
        if a is None:
            a = time.time_ns() << 64 | time.perf_counter_ns() + id(self)
        super().seed(hash(a) % 2**64 if isinstance(a, float) else a)
        self.gauss_next: float | None = None

    def getstate(self) -> tuple[Any, ...]:
        return _STATE_VERSION, super().getstate(), self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        version, words, self.gauss_next = state
        if version != _STATE_VERSION:
            _native.not_supported(f"a random state of version {version}")
        super().setstate(words)

    def _below(self, limit: int) -> int:
        while True:
            candidate = self.getrandbits(limit.bit_length())
            if candidate < limit:
                return candidate

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if stop is None and step != 1:
            raise TypeError("Missing a non-None stop argument")
        first, end = (0, index(start)) if stop is None else (index(start), index(stop))
        if index(step) == 0:
            raise ValueError("zero step for randrange()")
        count = -((first - end) // index(step))
        if count > 0:
            return first + index(step) * self._below(count)
        if stop is None:
            raise ValueError("empty range for randrange()")
        shown = (start, stop) if step == 1 else (start, stop, step)
        raise ValueError(f"empty range in randrange{shown}")

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Sequence[Any]) -> Any:
        if len(seq) == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def shuffle(self, x: list[Any]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence[Any], k: int, *, counts: Any = None) -> list[Any]:
        import collections.abc

        if not isinstance(population, collections.abc.Sequence):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is not None:
            _native.not_supported("random.sample(counts=...)")
        if not 0 <= k <= len(population):
            raise ValueError("Sample larger than population or is negative")
        return [population[position] for position in self._distinct_positions(len(population), k)]

    def _distinct_positions(self, size: int, count: int) -> list[int]:
        largest_pool = 21 + (4 ** math.ceil(math.log(count * 3, 4)) if count > 5 else 0)
        if size > largest_pool:
            drawn: dict[int, None] = {}
            while len(drawn) < count:
                drawn[self._below(size)] = None
            return list(drawn)
        pool, chosen = list(range(size)), []
        for _ in range(count):
            slot = self._below(len(pool))
            pool[slot], pool[-1] = pool[-1], pool[slot]
            chosen.append(pool.pop())
        return chosen

    def choices(
        self, population: Sequence[Any], weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        if weights is None and cum_weights is None:
            return [population[int(self.random() * len(population))] for _ in range(k)]
        if weights is not None and cum_weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        if isinstance(weights, int):
            raise TypeError(f"The number of choices must be a keyword argument: k={weights}")
        edges = list(accumulate(weights) if cum_weights is None else cum_weights)
        if len(edges) != len(population):
            raise ValueError("The number of weights does not match the population")
        if edges[-1] <= 0:
            raise ValueError("Total of weights must be greater than zero")
        if not math.isfinite(edges[-1]):
            raise ValueError("Total of weights must be finite")
        return [population[_first_above(edges, self.random() * edges[-1])] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """The Box-Muller transform, which makes two values at a time."""
        deviate, self.gauss_next = self.gauss_next, None
        if deviate is None:
            angle = self.random() * math.tau
            radius = math.sqrt(-2.0 * math.log(1.0 - self.random()))
            deviate, self.gauss_next = math.cos(angle) * radius, math.sin(angle) * radius
        return mu + deviate * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms."""
        scale = 4 * math.exp(-0.5) / math.sqrt(2.0)
        while True:
            numerator, denominator = self.random() - 0.5, 1.0 - self.random()
            deviate = scale * numerator / denominator
            if deviate * deviate / 4.0 <= -math.log(denominator):
                return mu + deviate * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return math.exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -math.log(1.0 - self.random()) / lambd


def _first_above(edges: list[Any], point: float) -> int:
    low, high = 0, len(edges) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if point < edges[middle] else (middle + 1, high)
    return low


_shared = Random()
globals().update({name: getattr(_shared, name) for name in dir(Random) if not name.startswith("_")})
