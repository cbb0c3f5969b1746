def attempt(function, *args):
    try:
        print(function(*args))
    except BaseException as error:
        print(repr(error))


def averager():
    total = count = 0
    try:
        while (value := (yield total / max(count, 1))) is not None:
            total, count = total + value, count + 1
    except ValueError as error:
        yield f"recovered from {error}"
    finally:
        print("averager ends")
    return count


def outer():
    count = yield from averager()
    rest = yield from [count, "listed"]
    return rest, "outer"


generator = outer()
attempt(generator.send, 1)
for value in (None, 2, 4, None, None, None, None):
    attempt(generator.send, value)

generator = outer()
next(generator)
attempt(generator.throw, ValueError("bad"))
attempt(next, generator)
attempt(generator.throw, KeyError)
attempt(next, generator)

generator = outer()
next(generator)
print(generator.close(), list(generator))
attempt(outer().throw, IndexError("unstarted"))

for _ in averager():
    break
print("after the loop")


def returns_on_error():
    try:
        yield 1
    except KeyError:
        return "gave up"


def relay():
    yield (yield from returns_on_error())


generator = relay()
next(generator)
attempt(generator.throw, KeyError())


def leaks_stop():
    yield next(iter([]))


def reenters():
    yield next(generator)


def stubborn():
    try:
        yield 1
    except GeneratorExit:
        yield 2


attempt(list, leaks_stop())
generator = reenters()
attempt(next, generator)
generator = stubborn()
next(generator)
attempt(generator.close)


def walk(tree):
    if isinstance(tree, list):
        for branch in tree:
            yield from walk(branch)
    else:
        yield tree


deep = 7
for _ in range(400):
    deep = [deep]
print(list(walk([1, [2, [3, []], 4], deep])))

source = [1, 2]
lazy = (x * factor for x in source)
source, factor = [9], 10
print(list(lazy), list(lazy), lazy.__name__)
attempt(lambda: (x for x in 3))


def keeps_its_exception():
    try:
        raise KeyError("mine")
    except KeyError:
        yield 1
        raise


generator = keeps_its_exception()
next(generator)
try:
    raise ValueError("theirs")
except ValueError:
    attempt(next, generator)


class Countdown:
    def __init__(self, start):
        self.left = start

    def __iter__(self):
        return self

    def __next__(self):
        if self.left == 0:
            raise StopIteration("lift-off")
        self.left -= 1
        return self.left


def launch():
    yield (yield from Countdown(2))


print([n for n in Countdown(3)], list(launch()), next(Countdown(0), "empty"))
