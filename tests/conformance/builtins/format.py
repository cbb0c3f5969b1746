import itertools


class Point:
    x, items = 1.5, {"a": [10, 20], 3: "three"}


def attempt(function, *arguments):
    try:
        return function(*arguments)
    except (ValueError, TypeError, OverflowError) as error:
        return f"<{error}>"


NUMBERS = [0, -42, 1234567, 0.0, -0.0004, 2.5, 1234567.891, 1e16, 1e-7, float("-inf"), float("nan")]
for layout in ["", "+", " 9", "*^11", "<08", "=+9", "012,", "_", "#", "z"]:
    for kind in ["", ".0", ".3", "f", ".0f", ".2e", "G", ".1%", "d", "x", "b"]:
        print(repr(layout + kind), *(attempt(format, each, layout + kind)[:24] for each in NUMBERS), sep="|")
for flags, kind in itertools.product(["", "-7", "+08", " .3", "#9.4"], "dxofegs"):
    print(flags + kind, *(attempt(f"%{flags}{kind}".__mod__, each)[:24] for each in NUMBERS), sep="|")

CASES = r"""
format("é", "*^4"), format("abc", ".2"), format("a", "05"), format("a", "ব>3"), format(65, "c"), format(255, "#X")
format("a", "d")
format("a", "+")
format("a", "=5")
format("a", ",")
format(1, "s")
format(1, ".2d")
format(1, ",_")
format(1, ",x")
format(1.0, "d")
format(1.0, ".f")
format(1.0, "5ff")
format([1], "5")
format(None, ""), format(10**25, ","), format(10**25, ".2e"), len(format(0.1, ".2000f"))
format(1, 2)
"{} {!r} {!a} {{}} {:>{}.{}f}".format(1, "a", "é", 2.5, 7, 2)
"{1}{0}{1} {p.x} {p.items[a][1]} {p.items[3]}".format("a", "b", p=Point)
"{a}".format_map({"a": 1})
"{".format()
"}".format()
"{0".format(1)
"{0:".format(1)
"{} {}".format(1)
"{0} {}".format(1, 2)
"{} {0}".format(1, 2)
"{a}".format()
"{0!x}".format(1)
"{0.}".format(1)
"{:{:{}}}".format(1, 2, 3)
"%s %r %a %5.2s %c%c %% %i" % ("é", "é", "é", "abc", 65, "ব", 2.9)
"%(a)s %(b)05.1f" % {"a": [1], "b": 2}, "%*.*f" % (8, 2, 1.0), "%s" % [1], "%s" % ((1, 2),), "a" % {}
"%s %s" % (1,)
"%s" % (1, 2)
"a" % 1
"%d" % "a"
"%f" % "a"
"%(a)s" % 1
"%" % ()
"%y" % 1
"%c" % "ab"
"""
for case in CASES.strip().splitlines():
    try:
        print(case, "->", repr(eval(case)))
    except Exception as error:
        print(case, "raises", type(error).__name__, error)
