"""Standard input, which says when the program waits.

testplan sends each input as one line of numbers and then the typed bytes. The first
number counts those bytes, and any others are the places of newly dictated dice.
"""

from __future__ import annotations

import io
import os
import sys

import clock
import dice
from channel import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Keyboard(io.RawIOBase):
    name = "<stdin>"
    mode = "rb"

    def __init__(self, typed: Typed) -> None:
        self._typed = typed

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        data = self._typed.take(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class Typed:
    """What was typed and not yet read, however many files the program opens on it."""

    def __init__(self) -> None:
        self._pipe = open(os.dup(0), "rb", closefd=False)  # noqa: SIM115
        self.unread = b""
        self._has_ended = False

    def wait(self) -> None:
        while not (self.unread or self._has_ended):
            _show_output()
            say("waiting")
            length, *places = self._pipe.readline().split() or [b"0"]
            self.unread = self._pipe.read(int(length))
            self._has_ended = not self.unread
            dice.begin_turn([float(place) for place in places])
            clock.begin_turn()

    def take(self, most: int) -> bytes:
        self.wait()
        data, self.unread = self.unread[:most], self.unread[most:]
        return data


def _show_output() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        # The program may have closed it, or put anything in its place.
        try:  # noqa: SIM105
            stream.flush()  # type: ignore[union-attr]
        except (AttributeError, OSError, ValueError):
            pass
