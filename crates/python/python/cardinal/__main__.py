"""The `cardinal` program."""

import signal
import sys

from . import _native


def main() -> None:
    # The program hears Ctrl-C by itself, and Python's handler would never get its turn.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["cardinal", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
