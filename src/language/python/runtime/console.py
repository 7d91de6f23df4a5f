"""The program is on pipes. This gives it what it would have on a console."""

from __future__ import annotations

import builtins
import io
import os
import sys

import dice
from keyboard_input import Keyboard, Typed
from libraries import on_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SIZE = (80, 24)
# Commands that only change the look of a console, or hold its window open.
CLEARING = ("cls", "clear")
HARMLESS = (*CLEARING, "pause", "color", "title", "mode", "chcp", "")
# A program that asks this often whether a key is down is waiting for one.
ASKED_UNTIL_WAITING = 100

_real_open, _real_read = open, os.read
# `None` where the whole input is there from the start.
_typed: Typed | None = None
_times_asked = 0


def open_streams(has_turns: bool) -> None:
    """With turns, output shows line by line as on a console. Otherwise as on a pipe."""
    global _typed
    _typed = Typed() if has_turns else None
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = _open(
            number,
            "w" if number else "r",
            buffering=1 if number == 2 or (number == 1 and has_turns) else -1,
            encoding="utf-8",
            errors="backslashreplace" if number == 2 else "surrogateescape",
            newline=None if number == 0 and os.name == "nt" else "\n",
            closefd=False,
        )
        stream.buffer.raw.name = f"<{name}>"
        vars(sys)[name] = vars(sys)[f"__{name}__"] = stream


def _open(file: Any, mode: str = "r", *others: Any, **named: Any) -> Any:
    if _typed and file in (0, "/dev/stdin"):
        keys = io.BufferedReader(Keyboard(_typed))
        return keys if "b" in mode else io.TextIOWrapper(keys, "utf-8", "surrogateescape")
    if file in ("/dev/urandom", "/dev/random"):
        dice.cannot_set(file)
    return _real_open(file, mode, *others, **named)


def _read(descriptor: int, most: int, /) -> bytes:
    if _typed and descriptor == 0:
        return _typed.take(most)
    return _real_read(descriptor, most)


def _is_harmless(command: Any) -> bool:
    """Does what a harmless command would. No other program can be started."""
    words = command.split() if isinstance(command, str) else list(command)
    name = str(words[0] if words else "").lower().split(">")[0].split("|")[0]
    if name in CLEARING:
        print(end="\x1b[2J", file=sys.__stdout__)
    return name in HARMLESS


def _change_subprocess(module: Any) -> None:
    usual_run, usual_call = module.run, module.call

    def run(args: Any, *others: Any, **named: Any) -> Any:
        if _is_harmless(args):
            return module.CompletedProcess(args, 0)
        return usual_run(args, *others, **named)

    def call(args: Any, *others: Any, **named: Any) -> Any:
        return 0 if _is_harmless(args) else usual_call(args, *others, **named)

    module.run, module.call = run, call


def _change_getpass(module: Any) -> None:
    def getpass(prompt: str = "Password: ", stream: Any = None, **_: Any) -> str:
        typed = input(prompt)
        print()
        return typed

    module.getpass = getpass


def _change_termios(module: Any) -> None:
    """Keys come one by one anyway, so there is no mode to change."""
    module.tcgetattr = lambda _: [0, 0, 0, 0, 0, 0, [b"\0"] * 32]
    module.tcsetattr = module.tcflush = module.tcdrain = lambda *_: None


def _get_key() -> str:
    return sys.stdin.read(1).replace("\n", "\r")


def _is_key_down() -> bool:
    global _times_asked
    _times_asked += 1
    if _typed and _times_asked >= ASKED_UNTIL_WAITING:
        _times_asked = 0
        _typed.wait()
    return not _typed or bool(_typed.unread)


def offer_windows_keys() -> None:
    """`msvcrt`, for a program that imports it. Libraries take it for a sign of Windows."""

    def get_and_show() -> str:
        key = _get_key()
        print(end=key)
        return key

    if os.name == "nt":
        module = __import__("msvcrt")
    else:
        __import__("subprocess")
        module = sys.modules["msvcrt"] = type(sys)("msvcrt")
    vars(module).update(
        getwch=_get_key,
        getwche=get_and_show,
        getch=lambda: _get_key().encode(),
        getche=lambda: get_and_show().encode(),
        kbhit=_is_key_down,
    )


def install() -> None:
    vars(builtins)["open"] = vars(io)["open"] = _Open()
    vars(os).update(
        read=_read,
        system=lambda command: 0 if _is_harmless(command) else 127 << 8,
        get_terminal_size=lambda *_: os.terminal_size(SIZE),
    )
    on_import("subprocess", _change_subprocess)
    on_import("getpass", _change_getpass)
    on_import("termios", _change_termios)


class _Open:
    """Like the real `open`, and unlike a function, it does not become a class's method."""

    __call__ = staticmethod(_open)
