import torch


def attempt(label, function):
    try:
        print(label, function())
    except (RuntimeError, IndexError, ValueError, TypeError) as error:
        print(label, type(error).__name__, error)


def graph(node):
    if node is None or not node.next_functions:
        return "."
    inputs = ", ".join(graph(child) for child, _ in node.next_functions)
    return f"{type(node).__name__}({inputs})"


def counting(*shape):
    count = torch.Size(shape).numel()
    return (torch.arange(count) % 7 - 2.0).view(shape)


def describe(result):
    return tuple(result.shape), result.stride(), result.flatten().tolist()[:8], graph(result.grad_fn)


lefts = [(), (3,), (2, 3), (1, 2, 3), (4, 2, 3), (2, 1, 2, 3), (0, 2, 3), (2, 0)]
rights = [(3,), (4,), (3, 2), (0, 2), (1, 3, 2), (4, 3, 2), (5, 3, 2), (4, 2, 2)]
for left in lefts:
    for right in rights:
        attempt(f"{left} @ {right}", lambda: describe(counting(*left) @ counting(*right)))

# Which operand needs a gradient, and whether the rows merge, decide how the batch is folded.
for left, right in [((4, 2, 3), (3,)), ((4, 2, 3), (3, 2)), ((3,), (4, 3, 2)), ((3,), (3, 2)),
                    ((2, 3), (4, 3, 2)), ((1, 2, 3), (4, 3, 2)), ((4, 2, 3), (1, 3, 2)),
                    ((4, 2, 3), (2, 2)), ((2, 2), (4, 3, 2))]:
    for wanted in (0, 1):
        for transposed in (False, True):
            pair = [counting(*left), counting(*right)]
            if transposed:
                pair = [t.mT.contiguous().mT if t.dim() > 2 else t for t in pair]
            pair[wanted].requires_grad_()
            attempt(f"{left} @ {right} {wanted} {transposed}", lambda: describe(pair[0] @ pair[1]))

print(torch.ones(100000, 100000, device="meta") @ torch.ones(100000, 3, device="meta"))
attempt("number", lambda: counting(2) @ 2)
