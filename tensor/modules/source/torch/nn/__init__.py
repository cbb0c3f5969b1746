from torch.nn import init
from torch.nn.linear import Linear
from torch.nn.module import Module
from torch.nn.parameter import Parameter

__all__ = ["Linear", "Module", "Parameter", "init"]
