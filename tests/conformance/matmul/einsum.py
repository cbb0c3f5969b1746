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


def check(equation, *shapes):
    inputs = [counting(*shape).requires_grad_() for shape in shapes]
    result = torch.einsum(equation, *inputs)
    result.sum().backward()
    return result.tolist(), result.stride(), graph(result.grad_fn), inputs[0].grad.tolist()


cases = [
    ("ij,jk", (2, 3), (3, 2)), ("ij, jk -> ki", (2, 3), (3, 4)), ("ji", (2, 3)), ("aB", (2, 3)),
    ("ii", (3, 3)), ("ii->i", (3, 3)), ("iji->j", (2, 3, 2)), ("ij->", (2, 3)), ("", ()),
    ("i,j", (2,), (3,)), ("i,i", (3,), (3,)), ("i,i", (1,), (3,)), ("i,i", (0,), (0,)),
    ("ij,kl->i", (2, 3), (2, 2)), ("ij,jk,kl", (2, 3), (3, 2), (2, 2)),
    ("i,i,i", (3,), (3,), (3,)), ("bij,bjk->bik", (2, 1, 3), (2, 3, 2)),
    ("...ij,...jk", (2, 1, 1, 2), (3, 2, 1)), ("i...->...", (2, 3)), ("...i->i", (2, 3)),
    ("...,...", (2, 1), (3,)), ("bn,anm,bm->ba", (2, 2), (3, 2, 3), (2, 3)),
    ("ij", (2,), (2,)), ("i,j", (2,)), ("ij", (2,)), ("...ij", (2,)), ("i1", (2, 2)),
    ("i..", (2, 2)), ("...i...", (2, 2)), ("i->j", (2,)), ("i->ii", (2,)), ("i->1", (2,)),
    ("i->..", (2,)), ("i->......", (2,)), ("ii", (2, 3)), ("i,i", (2,), (3,)),
    ("...i,...i", (4, 2), (5, 2)),
]
for equation, *shapes in cases:
    attempt(repr(equation), lambda: check(equation, *shapes))

a = counting(2, 3)
print(torch.einsum("ij,ij->i", [a, a]))
print(torch.einsum(a, [0, 27], a, [1, 27]), torch.einsum(a, [..., 0], [0, ...]))
attempt("sublist", lambda: torch.einsum(a, [0, 52]))
attempt("no operand", lambda: torch.einsum("i"))
attempt("number", lambda: torch.einsum("i", 3))
attempt("dtypes", lambda: torch.einsum("ij,kj", a, a.double()))
