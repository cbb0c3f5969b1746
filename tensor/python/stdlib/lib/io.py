"""StringIO, for capturing and re-reading text."""

from __future__ import annotations

from _native import incomplete, not_supported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Self


@incomplete
class StringIO:
    __module__ = "_io"
    closed = False

    def __init__(self, initial_value: str | None = "", newline: str | None = "\n") -> None:
        if newline != "\n":
            not_supported("StringIO(newline=...)")
        self._text, self._position = initial_value or "", 0

    def getvalue(self) -> str:
        if self.closed:
            raise ValueError("I/O operation on closed file")
        return self._text

    def write(self, s: str, /) -> int:
        if not isinstance(s, str):
            raise TypeError(f"string argument expected, got '{type(s).__name__}'")
        start, text = self._position, self.getvalue()
        self._position += len(s)
        self._text = text[:start].ljust(start, "\0") + s + text[self._position :]
        return len(s)

    def read(self, size: int | None = -1, /) -> str:
        rest = self.getvalue()[self._position :]
        piece = rest if size is None or size < 0 else rest[:size]
        self._position += len(piece)
        return piece

    def readline(self) -> str:
        end = self.getvalue().find("\n", self._position)
        return self.read(None if end < 0 else end + 1 - self._position)

    def __iter__(self) -> Iterator[str]:
        return iter(self.readline, "")

    def tell(self) -> int:
        return self._position

    def seek(self, pos: int, whence: int = 0, /) -> int:
        if whence != 0:
            not_supported("a relative StringIO.seek")
        if pos < 0:
            raise ValueError(f"Negative seek position {pos}")
        self._position = pos
        return pos

    def flush(self) -> None:
        """Nothing is held back."""

    def close(self) -> None:
        self.closed = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
