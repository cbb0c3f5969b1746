"""Iterator building blocks. Arguments are checked at the call, and items are made on demand."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self


_MISSING: Any = object()


class _Tool:
    """An iterator under its own class name, which draws its items from `_items`."""

    _items: Iterator[Any]

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        return next(self._items)


class count(_Tool):
    def __init__(self, start: Any = 0, step: Any = 1) -> None:
        if not (hasattr(start, "__float__") and hasattr(step, "__float__")):
            raise TypeError("a number is required")
        self._next, self._step = start, step

    def __next__(self) -> Any:
        value = self._next
        self._next = value + self._step
        return value

    def __repr__(self) -> str:
        if isinstance(self._step, int) and self._step == 1:
            return f"count({self._next!r})"
        return f"count({self._next!r}, {self._step!r})"


class repeat(_Tool):
    def __init__(self, object: Any, times: int = _MISSING) -> None:
        self._object = object
        self._left = None if times is _MISSING else len(range(times))

    def __next__(self) -> Any:
        if self._left == 0:
            raise StopIteration
        if self._left is not None:
            self._left -= 1
        return self._object

    def __repr__(self) -> str:
        if self._left is None:
            return f"repeat({self._object!r})"
        return f"repeat({self._object!r}, {self._left})"


class cycle(_Tool):
    def __init__(self, iterable: Iterable[Any], /) -> None:
        self._items = self._generate(iter(iterable))

    def _generate(self, source: Iterator[Any]) -> Iterator[Any]:
        seen = []
        for item in source:
            seen.append(item)
            yield item
        while seen:
            yield from seen


class chain(_Tool):
    def __init__(self, *iterables: Iterable[Any]) -> None:
        self._items = (item for part in iterables for item in part)

    @classmethod
    def from_iterable(cls, iterables: Iterable[Iterable[Any]], /) -> Self:
        result = cls()
        result._items = (item for part in iterables for item in part)
        return result


class accumulate(_Tool):
    def __init__(
        self,
        iterable: Iterable[Any],
        func: Callable[..., Any] | None = None,
        *,
        initial: Any = None,
    ) -> None:
        source = iter(iterable) if initial is None else chain([initial], iter(iterable))
        self._items = self._generate(source, (lambda a, b: a + b) if func is None else func)

    def _generate(self, source: Iterator[Any], func: Callable[..., Any]) -> Iterator[Any]:
        total = _MISSING
        for item in source:
            total = item if total is _MISSING else func(total, item)
            yield total


class batched(_Tool):
    def __init__(self, iterable: Iterable[Any], n: int, *, strict: bool = False) -> None:
        if not range(n):
            raise ValueError("n must be at least one")
        self._items, self._size, self._strict = iter(iterable), n, strict

    def __next__(self) -> tuple[Any, ...]:
        batch = tuple(islice(self._items, self._size))
        if not batch:
            raise StopIteration
        if self._strict and len(batch) < self._size:
            raise ValueError("batched(): incomplete batch")
        return batch


class compress(_Tool):
    def __init__(self, data: Iterable[Any], selectors: Iterable[Any]) -> None:
        self._items = (item for item, keep in zip(data, selectors, strict=False) if keep)


class dropwhile(_Tool):
    def __init__(self, predicate: Callable[[Any], Any], iterable: Iterable[Any], /) -> None:
        self._items = self._generate(predicate, iter(iterable))

    def _generate(self, predicate: Callable[[Any], Any], source: Iterator[Any]) -> Iterator[Any]:
        for item in source:
            if not predicate(item):
                yield item
                yield from source
                return


class takewhile(_Tool):
    def __init__(self, predicate: Callable[[Any], Any], iterable: Iterable[Any], /) -> None:
        self._items, self._predicate = iter(iterable), predicate

    def __next__(self) -> Any:
        item = next(self._items)
        if self._predicate(item):
            return item
        self._items = iter(())
        raise StopIteration


class filterfalse(_Tool):
    def __init__(self, function: Callable[[Any], Any] | None, iterable: Iterable[Any], /) -> None:
        test = bool if function is None else function
        self._items = filter(lambda item: not test(item), iterable)


class starmap(_Tool):
    def __init__(self, function: Callable[..., Any], iterable: Iterable[Any], /) -> None:
        self._items = (function(*arguments) for arguments in iterable)


def _is_count(value: Any, least: int) -> bool:
    return value is None or (hasattr(value, "__index__") and least <= value < 2**63)


class islice(_Tool):
    def __init__(self, iterable: Iterable[Any], /, *limits: int | None) -> None:
        if not 1 <= len(limits) <= 3:
            bound = "at most 4" if limits else "at least 2"
            raise TypeError(f"islice expected {bound} arguments, got {len(limits) + 1}")
        span = slice(*limits)
        allowed = "must be None or an integer: 0 <= x <= sys.maxsize."
        if not _is_count(span.stop, 0):
            raise ValueError(f"Stop argument for islice() {allowed}")
        if not _is_count(span.start, 0):
            raise ValueError(f"Indices for islice() {allowed}")
        if not _is_count(span.step, 1):
            raise ValueError("Step for islice() must be a positive integer or None.")
        start, step = span.start or 0, span.step or 1
        # The positions run out first, so that no item beyond the slice is consumed.
        positions = count() if span.stop is None else range(max(start, span.stop))
        self._items = (
            item
            for position, item in zip(positions, iterable, strict=False)
            if position >= start and (position - start) % step == 0
        )


class pairwise(_Tool):
    def __init__(self, iterable: Iterable[Any], /) -> None:
        self._items, self._last = iter(iterable), _MISSING

    def __next__(self) -> tuple[Any, Any]:
        first = next(self._items) if self._last is _MISSING else self._last
        self._last = next(self._items)
        return first, self._last


class zip_longest(_Tool):
    def __init__(self, *iterables: Iterable[Any], fillvalue: Any = None) -> None:
        self._sources, self._fill = [iter(each) for each in iterables], fillvalue

    def __next__(self) -> tuple[Any, ...]:
        row = [next(source, _MISSING) for source in self._sources]
        if all(item is _MISSING for item in row):
            raise StopIteration
        return tuple(self._fill if item is _MISSING else item for item in row)


class groupby(_Tool):
    def __init__(self, iterable: Iterable[Any], key: Callable[[Any], Any] | None = None) -> None:
        self._items = ((item if key is None else key(item), item) for item in iterable)
        self._pending: tuple[Any, Any] | None = None
        self._key = _MISSING
        self._group = object()

    def _in_current_group(self) -> bool:
        """Look at the next item without consuming it; StopIteration if there is none."""
        if self._pending is None:
            self._pending = next(self._items)
        return self._key is not _MISSING and self._pending[0] in (self._key,)

    def _take(self) -> Any:
        assert self._pending is not None
        item, self._pending = self._pending[1], None
        return item

    def __next__(self) -> tuple[Any, Iterator[Any]]:
        self._group = object()
        while self._in_current_group():
            self._take()
        assert self._pending is not None
        self._key = self._pending[0]
        return self._key, _grouper(self)


class _grouper(_Tool):
    def __init__(self, parent: groupby) -> None:
        self._parent, self._group = parent, parent._group

    def __next__(self) -> Any:
        if self._parent._group is not self._group or not self._parent._in_current_group():
            raise StopIteration
        return self._parent._take()


class _tee(_Tool):
    """Walks a chain of [item, next link] cells, which its siblings share."""

    def __init__(self, source: Iterator[Any], link: list[Any]) -> None:
        self._items, self._link = source, link

    def __next__(self) -> Any:
        if not self._link:
            self._link += [next(self._items), []]
        item, self._link = self._link
        return item


def tee(iterable: Iterable[Any], n: int = 2, /) -> tuple[Iterator[Any], ...]:
    if n < 0:
        raise ValueError("n must be >= 0")
    source = iter(iterable)
    start: list[Any] = []
    return tuple(_tee(source, start) for _ in range(n))


def _extend(prefixes: Iterable[tuple[Any, ...]], pool: tuple[Any, ...]) -> Iterator[Any]:
    return ((*prefix, item) for prefix in prefixes for item in pool)


class product(_Tool):
    def __init__(self, *iterables: Iterable[Any], repeat: int = 1) -> None:
        if repeat < 0:
            raise ValueError("repeat argument cannot be negative")
        self._items = iter([()])
        for pool in [tuple(each) for each in iterables] * repeat:
            self._items = _extend(self._items, pool)


def _selections(
    pool: tuple[Any, ...], size: int, candidates: Callable[[tuple[int, ...]], Iterable[int]]
) -> Iterator[tuple[Any, ...]]:
    """Grow tuples of positions one at a time; `candidates` lists what may follow a prefix."""
    if size < 0:
        raise ValueError("r must be non-negative")
    chosen: Iterable[tuple[int, ...]] = [()]
    for _ in range(size):
        chosen = ((*prefix, position) for prefix in chosen for position in candidates(prefix))
    return (tuple([pool[position] for position in positions]) for positions in chosen)


class permutations(_Tool):
    def __init__(self, iterable: Iterable[Any], r: int | None = None) -> None:
        pool = tuple(iterable)
        size = len(pool) if r is None else r
        positions = range(len(pool) if size <= len(pool) else 0)
        self._items = _selections(pool, size, lambda used: [i for i in positions if i not in used])


class combinations(_Tool):
    def __init__(self, iterable: Iterable[Any], r: int) -> None:
        pool = tuple(iterable)

        def candidates(used: tuple[int, ...]) -> range:
            return range(used[-1] + 1 if used else 0, len(pool) - r + len(used) + 1)

        self._items = _selections(pool, r, candidates)


class combinations_with_replacement(_Tool):
    def __init__(self, iterable: Iterable[Any], r: int) -> None:
        pool = tuple(iterable)
        self._items = _selections(pool, r, lambda used: range(used[-1] if used else 0, len(pool)))
