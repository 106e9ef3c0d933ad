"""Reading lines from the keyboard, or from a pipe."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress

from ..words import printable
from . import output

_LONGEST_LINE = 1000


def edit_lines(*, history: bool = True) -> None:
    """Give `input` arrow keys, where the system has readline."""
    if output.is_interactive():
        with suppress(ImportError):
            import readline

            if hasattr(readline, "set_auto_history"):  # A stand-in for Windows may lack it.
                readline.set_auto_history(history)


def read_line(prompt: str, *, err: bool = False) -> str:
    """One typed line. Raises EOFError when there are no more."""
    sys.stdout.flush()
    with redirect_stdout(sys.stderr if err else sys.stdout):
        line = input(printable(prompt))[:_LONGEST_LINE].strip().lstrip("\ufeff")
        if not sys.stdin.isatty():
            print()  # Nobody pressed Enter on the screen.
    return line


def typed_so_far() -> str:
    readline = sys.modules.get("readline")
    return str(readline.get_line_buffer()) if readline else ""


def forget_early_keys() -> None:
    """Throw away keys that were pressed before a question was asked. A pipe's lines are kept."""
    if not sys.stdin.isatty():
        return
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        with suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


@contextmanager
def on_resize(redraw: Callable[[], None]) -> Iterator[None]:
    """Redraw whenever the window is resized. Windows sends no signal, so it waits for Enter."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.signal(signal.SIGWINCH, lambda *_: redraw())
    try:
        yield
    finally:
        signal.signal(signal.SIGWINCH, usual or signal.SIG_DFL)
