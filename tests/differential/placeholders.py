"""What a template can ask for. Each function takes the case and the placeholder's words."""

import math
from collections.abc import Callable

from case import Case
from operands import Shape, random_shape, random_size

Placeholder = Callable[[Case, list[str]], object]
PLACEHOLDERS: dict[str, Placeholder] = {}


def placeholder(function: Placeholder) -> Placeholder:
    PLACEHOLDERS[function.__name__.removeprefix("draw_")] = function
    return function


def spelled_axis(case: Case, axis: int, rank: int) -> int:
    if case.rng.random() < 0.6 and case.slips():
        return case.rng.choice([max(rank, 1), -max(rank, 1) - 1])
    return axis - max(rank, 1) if case.rng.random() < 0.35 else axis


def spelled_axes(case: Case, axes: list[int]) -> Shape:
    if axes and case.rng.random() < 0.4 and case.slips():
        axes = case.rng.choice([axes[1:], [*axes, axes[0]], [*axes[1:], axes[-1]]])
    return tuple(spelled_axis(case, axis, case.x.rank) for axis in axes)


@placeholder
def draw_dim(case: Case, words: list[str]) -> int:
    """An axis of x: one not drawn before, if there is any."""
    every = range(max(case.x.rank, 1))
    case.axes.append(case.rng.choice([axis for axis in every if axis not in case.axes] or every))
    return spelled_axis(case, case.axes[-1], case.x.rank)


@placeholder
def draw_new_dim(case: Case, words: list[str]) -> int:
    """A place for a new axis."""
    return spelled_axis(case, case.rng.randint(0, case.x.rank), case.x.rank + 1)


@placeholder
def draw_dims(case: Case, words: list[str]) -> Shape:
    """Distinct axes of x; a word gives their count."""
    rank = max(case.x.rank, 1)
    count = min(int(words[0]), rank) if words else case.rng.randint(1, rank)
    return spelled_axes(case, case.rng.sample(range(rank), count))


@placeholder
def draw_permutation(case: Case, words: list[str]) -> Shape:
    return spelled_axes(case, case.rng.sample(range(case.x.rank), case.x.rank))


@placeholder
def draw_position(case: Case, words: list[str]) -> int:
    """An index on the axis drawn last."""
    return position_in(case, case.axis_size)


def position_in(case: Case, size: int) -> int:
    if size == 0 or case.slips():
        return case.rng.choice([size, -size - 1])
    return case.rng.randrange(-size, size)


@placeholder
def draw_length(case: Case, words: list[str]) -> int:
    """From 1 to the size of the axis drawn last."""
    if case.slips():
        return case.rng.choice([-1, 0, case.axis_size + 1])
    return case.rng.randint(1, max(case.axis_size, 1))


@placeholder
def draw_parts(case: Case, words: list[str]) -> list[int]:
    """Sizes that add up to that of the axis drawn last."""
    cuts = sorted(case.rng.randint(0, case.axis_size) for _ in range(case.rng.randint(0, 2)))
    edges = [0, *cuts, case.axis_size]
    return list(case.spoiled(tuple(b - a for a, b in zip(edges, edges[1:], strict=False))))


@placeholder
def draw_factors(case: Case, words: list[str]) -> Shape:
    """A shape with as many cells as x, or with the word "axis" as the axis drawn last."""
    count = case.axis_size if words else math.prod(case.x.shape)
    sizes = []
    for _ in range(case.rng.randint(0, 3)):
        sizes.append(case.rng.choice([n for n in range(1, 13) if count % n == 0]))
        count //= sizes[-1]
    sizes.append(count)
    case.rng.shuffle(sizes)
    shape = list(case.spoiled(tuple(sizes)))
    if shape and case.rng.random() < 0.35:
        shape[case.rng.randrange(len(shape))] = -1
    if shape and case.rng.random() < 0.3 and case.slips():
        shape[case.rng.randrange(len(shape))] = case.rng.choice([-1, -2])
    return tuple(shape)


@placeholder
def draw_expanded(case: Case, words: list[str]) -> Shape:
    """A shape that x broadcasts to; with the word "keep", some sizes are -1."""
    sizes = [random_size(case.rng) if size == 1 else size for size in case.x.shape]
    sizes = [-1 if words and case.rng.random() < 0.2 else size for size in sizes]
    return case.spoiled(random_shape(case.rng, case.rng.choice([0, 0, 1])) + tuple(sizes))


@placeholder
def draw_repeats(case: Case, words: list[str]) -> Shape:
    count = case.x.rank + case.rng.choice([0, 0, 1])
    return case.spoiled(tuple(case.rng.choices([0, 1, 2, 3], [1, 14, 8, 2], k=count)))


@placeholder
def draw_shape(case: Case, words: list[str]) -> Shape:
    """Any shape. The words are those of an operand."""
    shape = case.free_shape(set(words))
    return (*shape, -1) if case.rng.random() < 0.3 and case.slips() else shape


@placeholder
def draw_int(case: Case, words: list[str]) -> int:
    """A whole number between two bounds, both included."""
    return case.rng.randint(int(words[0]), int(words[1]))


@placeholder
def draw_real(case: Case, words: list[str]) -> float:
    """A number with two decimals between two bounds."""
    return round(case.rng.uniform(float(words[0]), float(words[1])), 2)


@placeholder
def draw_scalar(case: Case, words: list[str]) -> str:
    """A Python number, now and then an awkward one."""
    if case.rng.random() < 0.1:
        return case.rng.choice(["True", "False", "0", "0.0", "300", "inf", "nan", "1e-05", "70000"])
    number = case.rng.choice([case.rng.randint(-3, 5), case.rng.randint(-12, 12) / 4, 0.3])
    return f"({number})" if number < 0 else str(number)


@placeholder
def draw_dtype(case: Case, words: list[str]) -> str:
    """A dtype, from the group that a word names."""
    group = words[0] if words and not case.slips() else "any"
    return f"{'np' if case.numpy else 'torch'}.{case.dtype(group)}"


@placeholder
def draw_wrong(case: Case, words: list[str]) -> str:
    """The first word, or the second as a mistake."""
    return words[1] if case.slips() else words[0]


@placeholder
def draw_positions(case: Case, words: list[str]) -> str:
    """A 1-D index for the axis drawn last. Words: signed, distinct, flat (all of x), a count."""
    size = math.prod(case.x.shape) if "flat" in words else case.axis_size
    count = next((int(word) for word in words if word.isdigit()), random_size(case.rng))
    distinct = "distinct" in words
    count = min(count, size) if distinct else count
    return case.positions((count,), size, negative="signed" in words, distinct=distinct)


@placeholder
def draw_gather_index(case: Case, words: list[str]) -> str:
    """An index of x's rank for the axis drawn last; with the word "full", of x's shape too."""
    shape = tuple(n if words else case.rng.randint(min(n, 1), n) for n in case.x.shape)
    return case.positions(case.spoiled(shape), case.axis_size, negative=False)


@placeholder
def draw_mask(case: Case, words: list[str]) -> str:
    """A mask that broadcasts to x."""
    return case.mask(case.shrunk(case.x.shape))


def slice_text(case: Case, size: int) -> str:
    start, stop = (case.rng.choice(["", case.rng.randint(-size - 1, size + 1)]) for _ in range(2))
    steps = ["", "", "", ":2", ":3"] + [":-1", ":-2"] * case.numpy
    step = case.rng.choice([":0", ":-1"] if case.rng.random() < 0.3 and case.slips() else steps)
    return f"{start}:{stop}{step}"


def advanced_entry(case: Case, sizes: Shape, index_shape: Shape) -> tuple[str, int]:
    """One tensor, list or mask index, and the number of axes that it takes."""
    kind = case.rng.random()
    if kind < 0.3:
        taken = case.rng.randint(1, min(len(sizes), 2))
        return case.mask(sizes[:taken]), taken
    if kind < 0.55:
        return str([position_in(case, sizes[0]) for _ in range(index_shape[-1])]), 1
    return case.positions(case.shrunk(index_shape), sizes[0], negative=True), 1


@placeholder
def draw_subscript(case: Case, words: list[str]) -> str:
    """What goes between x's brackets; the word "advanced" allows tensors, lists and masks."""
    rng, sizes, entries = case.rng, case.x.shape, list[str]()
    index_shape = random_shape(rng, rng.choice([1, 1, 2]))
    while sizes and (not entries or rng.random() < 0.8):
        kind, taken = rng.random(), 1
        if words and rng.random() < 0.5:
            entry, taken = advanced_entry(case, sizes, index_shape)
        elif kind < 0.1:
            entry, taken = rng.choice(["None"] * 4 + ["True", "False"] * bool(words)), 0
        elif kind < 0.2 and "..." not in entries:
            entry, taken = "...", rng.randint(0, len(sizes))
        elif kind < 0.45:
            entry = str(position_in(case, sizes[0]))
        else:
            entry = slice_text(case, sizes[0]) if kind < 0.8 else ":"
        entries.append(entry)
        sizes = sizes[taken:]
    if rng.random() < 0.4 and case.slips():
        entries.append(rng.choice(["0, 0", "1.5", ":"]))
    return ", ".join(entries) or rng.choice(["...", "None", "()"])


@placeholder
def draw_einsum(case: Case, words: list[str]) -> str:
    """An equation and its operands."""
    rng, terms, names = case.rng, list[str](), "xyz"[: case.rng.choice([1, 2, 2, 2, 3])]
    has_batch = rng.random() < 0.25
    for name in names:
        count = rng.choice([0, 1, 1, 2, 2, 2, 3])
        letters = rng.choices("ijK", k=count) if rng.random() < 0.2 else rng.sample("ijKl", count)
        if has_batch and rng.random() < 0.8:
            letters.insert(rng.choice([0, 0, len(letters)]), "*")
        sizes = ["1" if letter != "*" and rng.random() < 0.04 else letter for letter in letters]
        case.operand(name, {f"({','.join(sizes)})", "finite", "number" if name == "x" else "like"})
        terms.append("".join(letters))
    equation = ",".join(terms)
    if rng.random() < 0.75:
        used = sorted(set("".join(terms)))
        equation += "->" + "".join(rng.sample(used, rng.randint(0, len(used))))
    if case.slips():
        equation += rng.choice(["i", "q", ",", ".", "1", "->"])
    return f"'{equation.replace('*', '...')}', {', '.join(names)}"
