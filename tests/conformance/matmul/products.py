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


def check(function, *shapes):
    inputs = [counting(*shape).requires_grad_() for shape in shapes]
    result = function(*inputs)
    gradients = torch.autograd.grad(result, inputs, counting(*result.shape) + 3)
    described = [(gradient.tolist(), gradient.stride()) for gradient in gradients]
    return result.tolist(), result.stride(), graph(result.grad_fn), described


linear = torch.nn.functional.linear
cases = [
    (torch.dot, (3,), (3,)), (torch.dot, (3,), (2,)), (torch.dot, (1, 3), (3,)),
    (torch.vdot, (3,), (3,)),
    (torch.mv, (2, 3), (3,)), (torch.mv, (3,), (3,)), (torch.mv, (2, 3), (2,)),
    (torch.mm, (2, 3), (3, 2)), (torch.mm, (3,), (3, 2)), (torch.mm, (2, 3), (3,)),
    (lambda a, b: a.t().mm(b.t()), (3, 2), (2, 3)),
    (torch.bmm, (2, 1, 3), (2, 3, 2)), (torch.bmm, (1, 3), (2, 3, 2)),
    (torch.bmm, (3, 1, 3), (2, 3, 2)),
    (torch.addmm, (2,), (2, 3), (3, 2)), (torch.addmm, (3,), (2, 3), (3, 2)),
    (torch.addmm, (2,), (3,), (3, 2)), (torch.addmm, (1, 2, 2), (2, 3), (3, 2)),
    (lambda c, a, b: torch.addmm(c, a, b, beta=0.5, alpha=-2), (), (2, 3), (3, 2)),
    (torch.addmv, (1,), (2, 3), (3,)), (torch.addmv, (3,), (2, 3), (3,)),
    (torch.baddbmm, (2,), (2, 1, 3), (2, 3, 2)), (torch.baddbmm, (2,), (2, 1, 3), (2, 2, 2)),
    (linear, (3,), (2, 3)), (linear, (3,), (2, 3), (2,)), (linear, (2, 3), (2, 3), (2,)),
    (linear, (2, 2, 3), (2, 3), (2,)), (linear, (2, 2, 3), (2, 3), (2, 2)),
    (linear, (2, 4), (2, 3), (2,)), (linear, (), (2, 3)),
    (torch.outer, (2,), (3,)), (torch.outer, (2, 1), (3,)),
    (torch.inner, (2, 3), (2, 3)), (torch.inner, (), (3,)), (torch.inner, (2,), (3,)),
    (torch.tensordot, (2, 2, 3), (2, 3, 2)), (torch.tensordot, (2, 3), (2, 3)),
    (torch.tensordot, (2, 3), (3, 2)), (torch.tensordot, (3,), (3,)),
    (lambda a, b: torch.tensordot(a, b, ([0, 1], [1, 0])), (2, 3), (3, 2)),
    (lambda a, b: torch.tensordot(a, b, 1), (2, 1), (3, 2)),
    (torch.kron, (2, 2), (3,)), (torch.trace, (2, 3)), (torch.trace, (3,)),
    (torch.linalg.cross, (2, 3), (1, 3)), (torch.linalg.cross, (2,), (2,)),
    (lambda a: torch.matrix_power(a, 0), (2, 2)), (lambda a: torch.matrix_power(a, 5), (2, 2)),
]
for function, *shapes in cases:
    attempt(shapes, lambda: check(function, *shapes))

print(torch.addmm(torch.tensor(float("nan")), counting(1, 2), counting(2, 1), beta=0))
weight = counting(2, 2).requires_grad_()
data = counting(2, 2)
loss = (data @ weight).sum()
data.add_(1)
attempt("changed factor", lambda: loss.backward())

nans = torch.full((2, 2), float("nan"))
print(torch.addmm(data, nans, nans, alpha=0), torch.baddbmm(data, nans[None], nans[None], alpha=0))
attempt("out", lambda: torch.mm(data, data, out=torch.empty(0)))
attempt("out", lambda: torch.mm(data, data, out=nans.double()))
attempt("out", lambda: torch.dot(data[0], data[0], out=nans.double().sum()))

shape_only = torch.ones(3, 2, device="meta")
print(linear(shape_only, data), linear(shape_only, data.to("meta"), data[0].to("meta")))
attempt("real bias", lambda: linear(shape_only, data, data[0]))
attempt("real input", lambda: linear(data, shape_only, shape_only[:, 0]))
print(torch.addmv(torch.tensor(1.5), counting(2, 0), counting(0), beta=2))
