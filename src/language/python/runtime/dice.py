"""The state of chance: the case's seed, and the dice that it dictates."""

from __future__ import annotations

import _random
import sys

from channel import say

# These only pass a draw on, so whoever called them is the one who draws.
GO_BETWEENS = ("random", "secrets", "uuid", "draws", "numpy_draws", "dice")

_seeds = _random.Random(0)
_folder = ""
_max_draws = 0
# Each is from 0 to 1: where in its range a draw falls. The last one repeats.
_places: list[float] = []
_draws_in_turn = 0
_reported: set[str] = set()


def begin(seed: int, folder: str, max_draws_in_a_turn: int) -> None:
    global _folder, _max_draws
    _seeds.seed(seed)
    _folder, _max_draws = folder, max_draws_in_a_turn


def begin_turn(places: list[float]) -> None:
    """With no `places`, the dice of the turn before still hold."""
    global _places, _draws_in_turn
    _places = places or _places
    _draws_in_turn = 0


def noise(bits: int) -> int:
    """What the system's randomness is replaced with."""
    return _seeds.getrandbits(bits) if bits else 0


def are_dictated() -> bool:
    """False for a library's own draws, as when `tempfile` picks a name."""
    if not _places:
        return False
    frame = sys._getframe()
    while frame.f_back and not frame.f_code.co_filename.startswith(_folder):
        if frame.f_globals.get("__name__") not in GO_BETWEENS:
            return False
        frame = frame.f_back
    return True


def places_left() -> int:
    return len(_places)


def draw(asked: range | None = None) -> float | None:
    """The place of the next draw, if it is dictated."""
    global _draws_in_turn
    if not are_dictated():
        return None
    _draws_in_turn += 1
    if _draws_in_turn > _max_draws:
        _places.clear()
        say("let-go")
        return None
    is_shown = asked and max(abs(asked[0]), abs(asked[-1])) < 2**63
    say(f"drew {asked[0]} {asked[-1]}" if asked and is_shown else "drew")
    return _places.pop(0) if len(_places) > 1 else _places[0]


def draw_index(count: int, asked: range | None) -> int | None:
    """Which of `count` things is drawn, if that is dictated."""
    place = draw(asked) if count > 0 else None
    return None if place is None else min(int(place * count), count - 1)


def cannot_set(source: str) -> None:
    if source not in _reported and are_dictated():
        _reported.add(source)
        say(f"unsettable {source}")
