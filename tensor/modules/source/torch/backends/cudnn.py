# Scripts set these for repeatable runs. They affect only cuDNN, which is never used.
benchmark = False
deterministic = False


def is_available() -> bool:
    return False
