"""Makes the `random` module follow the seed and the dictated dice.

The class `Random` itself is changed, before the program starts, so it does not matter
how the program imports it. Each call still draws as usual first: a wrong argument then
gives Python's own error, and without dice the numbers are those of a plain run.
"""

from __future__ import annotations

import _random
import os
import random
import time

import dice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

# More bits than this are no range to choose from: the program cuts its number out of them.
MAX_BITS_OF_A_RANGE = 16

# Where the program takes an item from a shuffled list: "front", "back" or "unclear".
deals_from = "front"
# How many of our calls are under way. Only the outermost is the program's own draw.
_depth = 0


def dictating(usual: Callable[..., Any], dictated: Callable[..., Any]) -> Any:
    """`dictated` gets the usual result and the arguments, and gives the result."""

    def call(self: Any, /, *arguments: Any, **named: Any) -> Any:
        global _depth
        _depth += 1
        try:
            result = usual(self, *arguments, **named)
        finally:
            _depth -= 1
        if _depth == 0 and dice.are_dictated():
            return dictated(result, *arguments, **named)
        return result

    call.__name__ = usual.__name__
    return call


def numbers_in(items: Sequence[Any]) -> range:
    """What a choice from `items` asks for: its numbers if they count up, or else places."""
    if isinstance(items, range):
        return items if items.step == 1 else range(len(items))
    if len(items) > 0 and type(items[0]) is int:
        numbers = range(items[0], items[0] + len(items))
        if all(type(it) is int and it == number for it, number in zip(items, numbers)):
            return numbers
    return range(len(items))


def from_range(usual: Any, numbers: range) -> Any:
    count = (numbers[-1] - numbers[0]) // numbers.step + 1
    index = dice.draw_index(count, numbers if numbers.step == 1 else None)
    return usual if index is None else numbers[index]


def choice(usual: Any, seq: Sequence[Any]) -> Any:
    index = dice.draw_index(len(seq), numbers_in(seq))
    return usual if index is None else seq[index]


def different_indexes(items: Sequence[Any], count: int) -> list[int] | None:
    """Where a draw gives an item again, the next free one is taken."""
    asked = numbers_in(items)
    taken: dict[int, None] = {}
    for _ in range(count):
        index = dice.draw_index(len(items), asked)
        if index is None:
            return None
        while index in taken:
            index = (index + 1) % len(items)
        taken[index] = None
    return list(taken)


def _randrange(usual: int, start: int, stop: int | None = None, step: int = 1) -> Any:
    ends = (0, start) if stop is None else (start, stop)
    return from_range(usual, range(int(ends[0]), int(ends[1]), int(step)))


def _randint(usual: int, a: int, b: int) -> Any:
    return _randrange(usual, a, b + 1)


def _randbelow(usual: int, n: int) -> Any:
    return _randrange(usual, n) if n > 0 else usual


def _getrandbits(usual: int, k: int) -> Any:
    if k > MAX_BITS_OF_A_RANGE:
        dice.cannot_set("random.getrandbits")
        return usual
    return from_range(usual, range(1 << k))


def fraction(usual: float) -> float:
    place = dice.draw()
    return usual if place is None else place


def _sample(usual: list[Any], population: Any, k: int, counts: Any = None) -> list[Any]:
    items = population if isinstance(population, range) else list(population)
    if counts is not None:
        items = [it for it, times in zip(items, counts) for _ in range(times)]
    indexes = different_indexes(items, k)
    return usual if indexes is None else [items[index] for index in indexes]


def shuffling(usual: Callable[..., None]) -> Callable[..., None]:
    """A shuffle takes all the dictated values. They choose what is dealt first."""

    def arrange(_: None, x: Any, *_others: Any, before: list[Any]) -> None:
        count = min(dice.places_left(), len(before))
        first = different_indexes(before, count)
        if first is None:
            return
        if deals_from == "unclear":
            dice.cannot_set("random.shuffle")
        rest = sorted(set(range(len(before))) - set(first), key=lambda _: dice.noise(32))
        order = first + rest
        for place, index in enumerate(order[::-1] if deals_from == "back" else order):
            x[place] = before[index]

    def mix(self: Any, x: Any, *others: Any, before: list[Any]) -> None:
        usual(self, x, *others)

    arranged = dictating(mix, arrange)

    def shuffle(self: Any, x: Any, *others: Any) -> None:
        arranged(self, x, *others, before=list(x) if hasattr(x, "__len__") else [])

    return shuffle


def is_from_the_clock(seed: object) -> bool:
    """Whether a seed is missing, or is the time in some unit."""
    if not isinstance(seed, (int, float)):
        return seed is None
    now = time.time()
    return any(abs(seed - now * unit) < 60 * unit for unit in (1, 1e3, 1e6, 1e9))


_real_seed = random.Random.seed


def _seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    _real_seed(self, dice.noise(64) if is_from_the_clock(a) else a, version)


def _urandom(size: int, /) -> bytes:
    dice.cannot_set("os.urandom")
    return dice.noise(8 * size).to_bytes(size, "little")


def install() -> None:
    usual: Any = random.Random
    methods = {
        "seed": _seed,
        "random": dictating(_random.Random.random, fraction),
        "getrandbits": dictating(_random.Random.getrandbits, _getrandbits),
        "_randbelow": dictating(usual._randbelow, _randbelow),
        "randrange": dictating(usual.randrange, _randrange),
        "randint": dictating(usual.randint, _randint),
        "choice": dictating(usual.choice, choice),
        "sample": dictating(usual.sample, _sample),
        "shuffle": shuffling(usual.shuffle),
    }
    module = vars(random)
    for name, method in methods.items():
        setattr(usual, name, method)
        if name in module:
            module[name] = getattr(module["_inst"], name)
    # `SystemRandom`, which `secrets` draws with, becomes a generator like any other.
    for name in ("random", "getrandbits", "_randbelow", "seed"):
        delattr(random.SystemRandom, name)
    vars(os)["urandom"] = module["_urandom"] = _urandom
