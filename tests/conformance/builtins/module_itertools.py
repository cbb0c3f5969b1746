from itertools import *

CASES = r"""
list(islice(count(5, 2), 3)), count(1), count(0.5, 2), list(repeat("a", 2)), repeat(1, 3), list(islice(cycle("ab"), 1, 8, 3))
list(chain("ab", [1])), list(chain.from_iterable([[1], [2, 3]])), type(chain()), list(accumulate([1, 2, 3])), list(accumulate([2, 3], max, initial=9))
list(batched("abcde", 2)), list(compress("abc", [1, 0, 1])), list(pairwise("abc")), list(starmap(pow, [(2, 3)])), list(zip_longest("ab", [1], fillvalue=0))
list(takewhile(bool, [1, 0, 1])), list(dropwhile(bool, [1, 0, 1])), list(filterfalse(None, [1, 0])), [list(each) for each in tee(iter("ab"))]
[(key, list(group)) for key, group in groupby("aabca")], [key for key, _ in groupby([1, 3, 2, 5], key=lambda n: n % 2)]
[list(group) for _, group in list(groupby("aab"))]
[(list(islice(source, 2)), list(source)) for source in [iter("abcd")]]
list(product("ab", [1, 2])), list(product([0, 1], repeat=2)), list(product()), list(product([], "a"))
list(permutations(range(3))), list(permutations("abc", 2)), list(permutations("a", 2))
list(combinations("abcd", 2)), list(combinations("a", 0)), list(combinations("a", 2)), list(combinations_with_replacement("ab", 2))
islice("a", -1)
islice("a", 0, 1, 0)
product(1)
combinations("a", -1)
batched("a", 0)
count("a")
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
