"""The `ostov` command, and `python -m ostov`."""

import signal
import sys

from ostov._native import run_command


def main() -> int:
    # Python's handler only sets a flag, which nothing would read until the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["ostov", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
