"""Random arrays, from the same streams as NumPy's."""

from numpy.random._generator import PCG64, Generator, SeedSequence, default_rng
from numpy.random._legacy import RandomState

__all__ = ["PCG64", "Generator", "RandomState", "SeedSequence", "default_rng"]

_shared = RandomState()
for _name in """
    choice exponential normal permutation rand randint randn random random_sample seed shuffle
    standard_exponential standard_normal uniform
""".split():  # noqa: SIM905
    globals()[_name] = getattr(_shared, _name)
    __all__ += [_name]
