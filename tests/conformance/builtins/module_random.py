import random

for seed in (0, 42, -7, 2**70, 1.5):
    random.seed(seed)
    print(random.random(), random.randint(1, 6), random.randrange(10**20), random.getrandbits(45))
state = random.getstate()

CASES = r"""
random.randrange(0, 100, 7), random.randrange(10, 0, -3), random.choice("abcdef"), random.uniform(-1, 1)
[(random.shuffle(x), x) for x in [list(range(10))]]
random.sample(range(10), 4), random.sample(range(1000), 8), random.choices("abc", k=4), random.choices("abc", [1, 5, 2], k=6)
[round(draw, 12) for draw in (random.gauss(0, 1), random.gauss(), random.normalvariate(1, 2), random.expovariate(2))]
sum(random.getrandbits(32) for _ in range(2000))
random.setstate(state), random.random(), random.Random(3).random()
random.randint(2, 1)
random.randrange(1.5)
random.choice([])
random.sample([1], 2)
random.sample({1}, 1)
random.choices("ab", [1])
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
