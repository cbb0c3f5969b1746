from __future__ import annotations

import torch
from torch.nn.parameter import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self


def _joined(prefix: str, name: str) -> str:
    return f"{prefix}.{name}" if prefix else name


def _converted(parameter: Parameter, convert: Callable[[torch.Tensor], torch.Tensor]) -> Parameter:
    """The same object where it can hold the new data, so that references to it stay good."""
    grad, data = parameter.grad, convert(parameter.data)
    if data.is_meta == parameter.is_meta:
        parameter.data = data
    else:
        parameter = Parameter(data, parameter.requires_grad)
    if grad is not None:
        parameter.grad = convert(grad.data)
    return parameter


class Module:
    """A layer or a model: it owns the parameters and modules assigned to its attributes."""

    __module__ = "torch.nn.modules.module"

    _parameters: dict[str, Parameter | None]
    _modules: dict[str, Module | None]

    def __init__(self) -> None:
        self.__dict__.update(training=True, _parameters={}, _modules={})

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self.forward(*args, **kwargs)

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        name = type(self).__name__
        raise NotImplementedError(f'Module [{name}] is missing the required "forward" function')

    def __getattr__(self, name: str) -> Any:
        for table in ("_parameters", "_modules"):
            if name in self.__dict__.get(table, ()):
                return self.__dict__[table][name]
        torch._C.refuse_if_real("torch.nn.Module", name)
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(value, Parameter) or name in self.__dict__.get("_parameters", ()):
            self._register("_parameters", name, value, Parameter)
        elif isinstance(value, Module) or name in self.__dict__.get("_modules", ()):
            self._register("_modules", name, value, Module)
        else:
            object.__setattr__(self, name, value)

    def _register(self, table: str, name: str, value: object, kind: type) -> None:
        if table not in self.__dict__:
            what = "parameters" if kind is Parameter else "module"
            raise AttributeError(f"cannot assign {what} before Module.__init__() call")
        if value is not None and not isinstance(value, kind):
            given = value.type() if isinstance(value, torch.Tensor) else type(value).__name__
            role = "parameter" if kind is Parameter else "child module"
            raise TypeError(
                f"cannot assign '{given}' as {role} '{name}' "
                f"(torch.nn.{kind.__name__} or None expected)"
            )
        self.__dict__.pop(name, None)
        self.__dict__[table][name] = value

    def register_parameter(self, name: str, param: Parameter | None) -> None:
        self._register("_parameters", name, param, Parameter)

    def named_modules(self, *, prefix: str = "") -> Iterator[tuple[str, Module]]:
        seen = set()
        waiting = [(prefix, self)]
        while waiting:
            path, module = waiting.pop()
            if module not in seen:
                seen.add(module)
                yield path, module
                children = [(_joined(path, name), child) for name, child in module.named_children()]
                waiting.extend(reversed(children))

    def modules(self) -> Iterator[Module]:
        for _, module in self.named_modules():
            yield module

    def named_children(self) -> Iterator[tuple[str, Module]]:
        seen = set()
        for name, child in self._modules.items():
            if child is not None and child not in seen:
                seen.add(child)
                yield name, child

    def children(self) -> Iterator[Module]:
        for _, child in self.named_children():
            yield child

    def named_parameters(
        self, prefix: str = "", recurse: bool = True
    ) -> Iterator[tuple[str, Parameter]]:
        seen = set()
        for path, module in self.named_modules(prefix=prefix) if recurse else [(prefix, self)]:
            for name, parameter in module._parameters.items():
                if parameter is not None and id(parameter) not in seen:
                    seen.add(id(parameter))
                    yield _joined(path, name), parameter

    def parameters(self, recurse: bool = True) -> Iterator[Parameter]:
        for _, parameter in self.named_parameters(recurse=recurse):
            yield parameter

    def _convert(self, convert: Callable[[torch.Tensor], torch.Tensor]) -> Self:
        for module in self.modules():
            for name, parameter in module._parameters.items():
                if parameter is not None:
                    module._parameters[name] = _converted(parameter, convert)
        return self

    def to_empty(self, *, device: object, recurse: bool = True) -> Self:
        if not recurse:
            torch._C.not_supported("Module.to_empty(recurse=False)")
        return self._convert(lambda tensor: torch.empty_like(tensor, device=device))

    def apply(self, fn: Callable[[Module], object]) -> Self:
        for child in self.children():
            child.apply(fn)
        fn(self)
        return self

    def state_dict(self, *args: object, **options: object) -> dict[str, torch.Tensor]:
        from collections import OrderedDict

        if args or options:
            torch._C.not_supported("Module.state_dict with arguments")
        entries: dict[str, torch.Tensor] = OrderedDict()
        for name, parameter in self._parameters.items():
            if parameter is not None:
                entries[name] = parameter.detach()
        for prefix, child in self._modules.items():
            if child is not None:
                entries.update(
                    (_joined(prefix, key), each) for key, each in child.state_dict().items()
                )
        return entries

    def to(self, *args: object, **kwargs: object) -> Self:
        dtype = torch.empty(0).to(*args, **kwargs).dtype
        if not dtype.is_floating_point:
            raise TypeError(
                "nn.Module.to only accepts floating point or complex dtypes, "
                f"but got desired dtype={dtype}"
            )

        def convert(tensor: torch.Tensor) -> torch.Tensor:
            moved = tensor.to(*args, **kwargs)
            return moved if tensor.is_floating_point() else tensor.to(moved.device)

        return self._convert(convert)

    def cpu(self) -> Self:
        return self.to("cpu")

    def cuda(self, device: object = None) -> Self:
        return self._convert(lambda tensor: tensor.cuda(device))

    def float(self) -> Self:
        return self.to(torch.float32)

    def double(self) -> Self:
        return self.to(torch.float64)

    def half(self) -> Self:
        return self.to(torch.float16)

    def bfloat16(self) -> Self:
        return self.to(torch.bfloat16)

    def train(self, mode: bool = True) -> Self:
        if not isinstance(mode, bool):
            raise ValueError("training mode is expected to be boolean")
        self.training = mode
        for child in self.children():
            child.train(mode)
        return self

    def eval(self) -> Self:
        return self.train(False)

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        for parameter in self.parameters():
            parameter.requires_grad_(requires_grad)
        return self

    def zero_grad(self, set_to_none: bool = True) -> None:
        for parameter in self.parameters():
            if set_to_none:
                parameter.grad = None
            elif parameter.grad is not None:
                parameter.grad.detach_().zero_()

    def extra_repr(self) -> str:
        return ""

    def __repr__(self) -> str:
        lines = self.extra_repr().splitlines()
        if len(lines) <= 1 and not self._modules:
            return f"{type(self).__name__}({''.join(lines)})"
        for name, child in self._modules.items():
            lines.extend(f"({name}): {child!r}".splitlines())
        body = "".join(f"  {line}\n" for line in lines)
        return f"{type(self).__name__}(\n{body})"
