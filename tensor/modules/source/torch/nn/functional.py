from torch._C._nn import *  # noqa: F403
