"""namedtuple, Counter and deque. OrderedDict and defaultdict are in collections.cpp."""

from _counter import Counter as Counter
from _deque import deque as deque
from _namedtuple import namedtuple as namedtuple
