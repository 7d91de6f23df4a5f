"""Runs a student's program as `python game.py` would."""

from __future__ import annotations

import os
import random
import site
import sys
import warnings

import clock
import console
import dice
import draws
import numpy_draws
import syntax
from channel import open_channel
from libraries import on_import

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType
    from typing import Any

# Our frames below the program's, and the most that one of our calls adds above them.
OUR_DEPTH = 8

clock.install()
console.install()
draws.install()
on_import("numpy.random", numpy_draws.install)
# `exit`, `quit` and `help`, which an interpreter that is started with -S lacks.
site.setquit()
site.sethelper()
# As with a compiler's warnings, these are not the program's output.
warnings.simplefilter("ignore", SyntaxWarning)


def carry_out(job: Any, preloaded: set[str]) -> None:
    """`job` is a `Job` of job.rs. `preloaded` are the modules of a bare interpreter."""
    open_channel()
    if "check" in job:
        console.open_streams(has_turns=False)
        syntax.check(**job["check"])
    else:
        run(preloaded, **job["run"])


def run(
    preloaded: set[str],
    *,
    folder: str,
    main: str,
    own_modules: list[str],
    arguments: list[str],
    has_turns: bool,
    seed: int,
    places: list[float],
    max_draws_in_a_turn: int,
    deals_from: str,
    reads_windows_keys: bool,
) -> None:
    console.open_streams(has_turns)
    if reads_windows_keys:
        console.offer_windows_keys()
    dice.begin(seed, folder, max_draws_in_a_turn)
    dice.begin_turn(places)
    draws.deals_from = deals_from
    random.seed()

    # A student's own math.py or random.py hides the library's, as it does in a plain run.
    for name in set(own_modules) - preloaded:
        sys.modules.pop(name, None)
    file = os.path.join(folder, *main.split("/"))
    sys.path[:0] = dict.fromkeys([os.path.dirname(file), folder])
    sys.argv = [main, *arguments]
    sys.setrecursionlimit(sys.getrecursionlimit() + OUR_DEPTH)
    sys.excepthook = show_error
    program = type(sys)("__main__")
    program.__file__ = file
    program.__package__ = ".".join(main.split("/")[:-1]) or None
    vars(program)["__builtins__"] = sys.modules["builtins"]
    sys.modules["__main__"] = program
    with open(file, "rb") as source:
        code = compile(source.read(), file, "exec", dont_inherit=True)
    exec(code, vars(program))


def show_error(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    seen: set[int] = set()
    linked: list[BaseException | None] = [error]
    while linked:
        each = linked.pop()
        if each is not None and id(each) not in seen:
            seen.add(id(each))
            each.__traceback__ = without_our_frames(each.__traceback__)
            linked += [each.__cause__, each.__context__]
    sys.__excepthook__(kind, error, error.__traceback__)


def without_our_frames(trace: TracebackType | None) -> TracebackType | None:
    kept = []
    while trace:
        frame = trace.tb_frame
        is_boot = "read_exactly" in frame.f_globals and frame.f_code.co_filename == "<string>"
        if not (is_boot or frame.f_code.co_filename.startswith(("<testplan", "<frozen imp"))):
            kept.append(trace)
        trace = trace.tb_next
    for each in reversed(kept):
        each.tb_next, trace = trace, each
    return trace
