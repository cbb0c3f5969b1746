"""A script sees no host, so its environment starts empty and is its own."""

environ: dict[str, str] = {}
linesep, name, sep = "\n", "posix", "/"


def getenv(key: str, default: str | None = None) -> str | None:
    return environ.get(key, default)
