"""What an interpreter starts with: it takes the other modules from standard input.

So they need no files, and a student's file of the same name is never in their way.
"""

import os
import sys


def read_exactly(count: int) -> bytes:
    data = b""
    while len(data) < count:
        data += os.read(0, count - len(data)) or sys.exit(1)
    return data


def receive() -> object:
    """One message: ten digits that give a length, and then JSON.

    Only testplan writes it, and importing `json` takes longer than most cases.
    """
    text = read_exactly(int(read_exactly(10)))
    return eval(text, {"true": True, "false": False, "null": None})


def load(*, path: "list[str]", modules: "list[tuple[str, str]]") -> "dict[str, Any]":
    sys.path[:] = path
    for name, source in modules:
        sys.modules[name] = module = type(sys)(name)
        exec(compile(source, f"<testplan {name}>", "exec"), vars(module))
    return {name: sys.modules.pop(name) for name, _ in modules}


TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

preloaded = set(sys.modules)
setup: "Any" = receive()
ours = load(**setup)
if "server" in ours:
    ours["server"].serve(lambda: ours["launcher"].carry_out(receive(), preloaded))
else:
    ours["launcher"].carry_out(receive(), preloaded)
