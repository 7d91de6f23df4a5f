"""Makes `numpy.random` follow the seed, and the dice where one number is drawn."""

from __future__ import annotations

import dice
import draws

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Calls that only a seed can fix.
OTHERS = ("shuffle", "permutation", "normal", "randn", "binomial", "random_integers")


def _integer(
    usual: Any, low: Any, high: Any = None, *_: Any, endpoint: bool = False, **__: Any
) -> Any:
    low, high = (0, low) if high is None else (low, high)
    return type(usual)(draws.from_range(usual, range(int(low), int(high) + endpoint)))


def _choice(usual: Any, a: Any, *_: Any, **__: Any) -> Any:
    items = getattr(a, "tolist", lambda: a)()
    return type(usual)(draws.choice(usual, range(items) if type(items) is int else items))


def _fraction(usual: float, *_: Any, **__: Any) -> float:
    return draws.fraction(usual)


def _uniform(_: float, low: float = 0, high: float = 1, *__: Any, **___: Any) -> float:
    return low + (high - low) * draws.fraction((_ - low) / ((high - low) or 1))


DICTATED: dict[str, Callable[..., Any]] = {
    "randint": _integer,
    "integers": _integer,
    "choice": _choice,
    "random": _fraction,
    "rand": _fraction,
    "random_sample": _fraction,
    "uniform": _uniform,
}


def _wrapped(name: str, usual: Callable[..., Any], is_method: bool) -> Any:
    def call(*arguments: Any, **named: Any) -> Any:
        result = usual(*arguments, **named)
        if not dice.are_dictated():
            return result
        if name in DICTATED and getattr(result, "ndim", 0) == 0:
            return DICTATED[name](result, *arguments[is_method:], **named)
        dice.cannot_set(f"numpy.random.{name}")
        return result

    return call


def install(module: Any) -> None:
    names = (*DICTATED, *OTHERS)
    usual_seed, usual_rng, usual = module.seed, module.default_rng, module.Generator
    methods = {
        name: _wrapped(name, getattr(usual, name), is_method=True)
        for name in names
        if hasattr(usual, name)
    }
    generator = type("Generator", (usual,), methods)

    def chosen(seed: Any) -> Any:
        return dice.noise(32) if draws.is_from_the_clock(seed) else seed

    module.seed = lambda seed=None: usual_seed(chosen(seed))
    module.default_rng = lambda seed=None: generator(usual_rng(chosen(seed)).bit_generator)
    module.seed()
    for name in names:
        if hasattr(module, name):
            setattr(module, name, _wrapped(name, getattr(module, name), is_method=False))
