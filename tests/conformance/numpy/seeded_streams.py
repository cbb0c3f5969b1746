# The same seeds give NumPy's numbers.
import warnings

import numpy as np

R = np.random

CASES = r"""
g = R.default_rng(42); g.random(), g.random((2, 2)), g.random(3, np.float32)
g.integers(5), g.integers(-3, 3, 5), g.integers(2**40, size=2), g.integers(1, 6, 4, endpoint=True)
g.integers(200, size=7, dtype=np.uint8), g.integers(9, size=3, dtype=np.int16), g.integers(2, size=5, dtype=bool), g.integers([1, 10], [3, 20])
g.normal(size=4), g.normal([0, 100], 2), g.uniform(-1, 2, 3)
x = g.standard_normal(20000); x[-3:], np.sort(x)[[0, -1]]
g.permutation(6), g.permutation([[1, 2], [3, 4], [5, 6]])
items = list("abcde"); g.shuffle(items); items
m = np.arange(6).reshape(2, 3); g.shuffle(m, axis=1); m
g.choice(9), g.choice([4, 5, 6], 4), g.choice(9, 4, replace=False), g.choice(20000, 500, replace=False)[:3]
g.choice(3, 5, p=[0.1, 0.2, 0.7]), g.choice(4, 3, False, [0.7, 0.1, 0.1, 0.1]), g.choice(m, 2, axis=1)
R.default_rng([1, 2**70]).random(), R.Generator(R.PCG64(5)).random(), R.default_rng(R.SeedSequence(7).spawn(2)[1]).random()
g.integers(0)
g.integers(3, 3)
g.integers(300, dtype="u1")
g.random(2, 3)
g.normal(0, -1)
g.uniform(2, 1)
g.choice([])
g.choice(3, 5, replace=False)
g.choice(2, p=[0.1, 0.2])
g.normal([1, 2], 1, 3)
R.default_rng(-1)
R.default_rng(1.5)
R.seed(0); R.rand(), R.rand(2, 2), R.randn(3), R.randn(), R.random(2)
R.randint(10), R.randint(5, 50, (2, 3)), R.randint(2**40, size=2), R.randint(0, 255, 5, np.uint8)
R.normal(1, 2, 3), R.uniform(low=-1, high=1, size=2), R.exponential(2, 2)
R.permutation(5), R.choice(5, 3), R.choice([1.5, 2.5]), R.choice(5, 3, replace=False), R.choice(3, 4, p=[0.5, 0.25, 0.25])
R.shuffle(m); R.shuffle(items); m, items
R.RandomState([1, 2, 3]).rand(2), R.RandomState(7).randn(2)
R.seed(-1)
R.seed(1.5)
R.rand((2, 3))
R.choice(0)
R.choice([[1]])
x = R.default_rng(3).standard_normal(20000, np.float32); x[:4], x[-2:], x.min(), x.max()
"""

for case in CASES.strip().splitlines():
    print(">>>", case)
    *steps, last = case.split("; ")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            exec("\n".join(steps))
            value = eval(last)
            print(repr(value), getattr(value, "strides", ""))
        except Exception as error:
            print(type(error).__name__, error)
    for warning in caught:
        print(warning.category.__name__, str(warning.message).split(" (Triggered")[0])
