"""Checks a program without running it, and prints the first thing that is wrong."""

from __future__ import annotations

import sys


def is_installed(module: str) -> bool:
    found = (finder.find_spec(module, None) for finder in sys.meta_path)
    return module in sys.modules or any(found)


def check(sources: list[tuple[str, str]], libraries: list[str]) -> None:
    """The answer is a word and its facts, a line each. refusal.rs reads it."""
    for path, text in sources:
        try:
            compile(text, path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            print("syntax", path, getattr(error, "lineno", 0) or 0, message, sep="\n")
            return
    for module in libraries:
        if not is_installed(module):
            print("missing", module, sep="\n")
            return
    print("fine")
