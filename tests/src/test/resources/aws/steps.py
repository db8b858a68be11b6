"""Tasks for the DAGs beside this file."""


def large() -> str:
    return "x" * 5_000_000


def measure(text: str) -> int:
    return len(text)


def choose() -> str:
    return "each"
