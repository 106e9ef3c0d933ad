"""The program on a pseudo-terminal of 80 by 24 or another `size`, with its screen read back."""

import os
import re
import signal
import sys

import pytest

pexpect, pyte = pytest.importorskip("pexpect"), pytest.importorskip("pyte")

PROMPT = re.compile(r"(^|^\w+ )> $|(next hand|next match|your cards|go back|go on|\]): $")


def heed_ctrl_c():
    """A test run started in the background ignores Ctrl-C, and its children would too."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    def __init__(self, *args, size=(24, 80), **environment):
        environment = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | environment
        command = ["-m", "fortyfives_rules", *map(str, args)]
        self.child = pexpect.spawn(
            sys.executable, command, env=environment, dimensions=size, preexec_fn=heed_ctrl_c
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(*reversed(size))
        self.stream = pyte.ByteStream(self.screen)
        self.raw, self.over = b"", False
        self.settle()

    def settle(self, after=b""):
        """Read until the program has printed `after` and is waiting at a prompt, or has ended."""
        start = len(self.raw)
        while True:
            try:
                data = self.child.read_nonblocking(65536, timeout=60)
            except pexpect.EOF:
                self.child.close()
                self.over = True
                assert b"Traceback" not in self.raw
                return
            self.raw += data
            self.stream.feed(data)
            cursor = self.screen.cursor
            if after in self.raw[start:] and PROMPT.search(
                self.screen.display[cursor.y][: cursor.x]
            ):
                return

    def type(self, line):
        self.child.send(line + "\r")
        self.settle(after=b"\n")  # Until Enter is echoed, the prompt is still the old one.

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def move(self):
        """Make the first move on offer, going by the screen alone."""
        question = " ".join(self.text.splitlines()[-4:])
        if "anyway" in question:
            self.type("yes")
        elif "Enter" in question and "may first rob" not in question:
            self.type("")
        else:
            self.type(re.search(r"#\d+", self.text)[0])
