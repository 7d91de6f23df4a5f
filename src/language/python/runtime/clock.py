"""A pause takes no real time: the clock moves on instead."""

from __future__ import annotations

import _thread
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Past this many seconds in one answer the pauses are real, so an endless wait times out.
MAX_SKIPPED_IN_A_TURN = 600

_real_sleep = time.sleep
_skipped = 0.0
_skipped_before_turn = 0.0


def begin_turn() -> None:
    global _skipped_before_turn
    _skipped_before_turn = _skipped


def sleep(seconds: float, /) -> None:
    global _skipped
    # Other threads count on the pause, and the clock of `datetime` cannot be moved.
    if (
        isinstance(seconds, (int, float))
        and 0 <= seconds <= MAX_SKIPPED_IN_A_TURN - (_skipped - _skipped_before_turn)
        and _thread._count() == 0
        and "datetime" not in sys.modules
    ):
        _skipped += seconds
    else:
        _real_sleep(seconds)


def _moved_on(name: str) -> tuple[Callable[[], float], Callable[[], int]]:
    seconds: Callable[[], float] = getattr(time, name)
    nanoseconds: Callable[[], int] = getattr(time, name + "_ns")
    return lambda: seconds() + _skipped, lambda: nanoseconds() + int(_skipped * 1e9)


def install() -> None:
    vars(time)["sleep"] = sleep
    for name in ("time", "monotonic", "perf_counter"):
        vars(time)[name], vars(time)[name + "_ns"] = _moved_on(name)
