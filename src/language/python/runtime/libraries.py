"""Changes a library as it is imported, so that programs without it pay nothing."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from typing import Any

_changes: dict[str, Callable[[Any], None]] = {}


def on_import(name: str, change: Callable[[Any], None]) -> None:
    if name in sys.modules:
        change(sys.modules[name])
    else:
        _changes[name] = change


class _Loader:
    """Loads a module as its own loader does, and then changes it."""

    def __init__(self, loader: Any, change: Callable[[Any], None]) -> None:
        self._loader = loader
        self._change = change

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        self._loader.exec_module(module)
        self._change(module)


class _Finder:
    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name not in _changes:
            return None
        for finder in sys.meta_path:
            spec: Any = finder is not self and finder.find_spec(name, path, target)
            if spec:
                spec.loader = _Loader(spec.loader, _changes[name])
                return spec  # type: ignore[no-any-return]
        return None


sys.meta_path.insert(0, _Finder())
