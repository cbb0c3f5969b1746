import contextlib
import io
import time
import warnings


@contextlib.contextmanager
def section(name):
    print("enter", name)
    try:
        yield name.upper()
    except KeyError as error:
        print("swallowed", error)
    finally:
        print("leave", name)


with section("a") as value, contextlib.nullcontext(1) as one:
    print(value, one)
    raise KeyError("k")
with contextlib.suppress(ValueError), section("b"):
    int("x")
section("decorator")(print)("inside")
with contextlib.ExitStack() as stack:
    stack.callback(print, "last")
    stack.enter_context(section("stacked"))
    raise KeyError(1)
with contextlib.redirect_stdout(io.StringIO()) as captured:
    print("hidden", 1)
print(repr(captured.getvalue()), list(io.StringIO("a\nb")))


def blame_caller():
    warnings.warn("old", DeprecationWarning, stacklevel=2)


for action in ("always", "default", "once", "ignore"):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter(action)
        for _ in range(2):
            warnings.warn(action)
            blame_caller()
    print(action, [(w.category.__name__, str(w.message), w.lineno) for w in caught])

with warnings.catch_warnings(record=True) as caught:
    warnings.filterwarnings("ignore", message=r".*TARGET size \(")
    warnings.filterwarnings("error", category=RuntimeWarning)
    warnings.warn("Using a target size (3)")
    warnings.warn(FutureWarning("kept"))
    try:
        warnings.warn("fatal", RuntimeWarning)
    except RuntimeWarning as error:
        print(repr(error), [w.message for w in caught])

start = time.perf_counter()
time.sleep(0.01)
print(time.perf_counter() - start >= 0.01, time.time() > 1e9, type(time.time_ns()))
warnings.simplefilter("sometimes")
