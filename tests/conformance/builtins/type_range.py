CASES = r"""
range(3), range(1, 10, 3), list(range(5, 0, -2)), len(range(0)), len(range(10**18)), bool(range(1, 1)), list(reversed(range(0, 10, 3)))
range()
range(1, 2, 3, 4)
range(1.5)
range(0, 1, 0)
range(10)[-1], range(10)[2:8:2], range(10)[::-1], range(0, 20, 3)[5:1:-2], range(3)[5:]
range(3)[3]
range(3)[-4]
range(3)["a"]
10**17 in range(10**18), 4 in range(0, 9, 3), 3.0 in range(5), "a" in range(2), range(9, 0, -3).index(3), range(3).count(1)
range(3).index(5)
range(0) == range(5, 5), range(0, 3, 5) == range(1), range(3) == [0, 1, 2], hash(range(2)) == hash(range(0, 2)), range(1, 9, 2).step
list(range(2**63 - 2, 2**63 - 1, 5)), list(reversed(range(-(2**63), -(2**63) + 2)))
range(3) + range(3)
slice(3), slice(1, None, -1), slice(None, None, -1).indices(5), slice(-9, 9).indices(3), slice(1, 2) == slice(1, 2), slice("a").stop
slice()
slice(1).indices(-1)
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
