"""Messages to testplan. They go among the output, and handshake.rs describes them."""

import os

# Our own copy of standard output, since a program may close or replace its own.
_descriptor = 1


def open_channel() -> None:
    global _descriptor
    _descriptor = os.dup(1)


def say(message: str) -> None:
    os.write(_descriptor, b"\x1b_" + message.encode("ascii") + b"\x1b\\")
