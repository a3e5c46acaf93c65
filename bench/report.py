"""What the scripts share in printing their figures."""

import sys


def duration(seconds: float) -> str:
    for unit, size in (("µs", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.3g} s"


def peak_bytes(max_rss: int) -> int:
    return max_rss * (1 if sys.platform == "darwin" else 1024)


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)
