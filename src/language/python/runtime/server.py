"""Linux: a warm interpreter, which makes a copy of itself for each program to run in.

It runs no student's code and sees none. A request brings a folder, a filter of system
calls, and descriptors: a line to report on, the three streams, and Landlock's rules.
On that line the copy gives its number, and the server later its wait status. The server
kills the copy when the line is shut, and all copies when testplan is gone.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import _thread
import atexit
import ctypes
import gc
import os
import select
import struct
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PR_SET_PDEATHSIG, PR_SET_SECCOMP, SECCOMP_MODE_FILTER = 1, 22, 2
LANDLOCK_RESTRICT_SELF = 446
STARTED, ENDED = 1, 2
MAX_REQUEST_BYTES, MAX_DESCRIPTORS = 16384, 5

_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _syscall = _libc.prctl, _libc.syscall
_prctl.argtypes = (ctypes.c_int, ctypes.c_ulong, ctypes.c_char_p)
_syscall.argtypes = (ctypes.c_long,) * 3


def serve(work: Callable[[], None]) -> None:
    """Each copy does the `work`, as a fresh interpreter would."""
    _fork_on_request()
    try:
        work()
    except SystemExit as ending:
        if ending.code is None or (type(ending.code) is int and 0 <= ending.code < 256):
            _leave_early(ending.code or 0)
        raise
    _leave_early(0)


def _leave_early(code: int) -> None:
    """Python's own ending touches every object, which in a copy costs more than most programs.

    It is skipped only where it would do nothing that shows: no thread to wait for, nothing to
    run at exit, no open file, and no object with a `__del__`.
    """
    if _thread._count() or "threading" in sys.modules or atexit._ncallbacks():
        return
    streams: list[Any] = [sys.stdin, sys.stdout, sys.stderr]
    if streams != [sys.__stdin__, sys.__stdout__, sys.__stderr__]:
        return
    try:
        sys.stdout.flush()
        sys.stderr.flush()
        ours = {id(it) for top in streams for it in (top, top.buffer, top.buffer.raw)}
    except (AttributeError, OSError, ValueError):
        return
    # The server's own objects are frozen, and not among these.
    for made in gc.get_objects():
        if hasattr(type(made), "__del__") and id(made) not in ours and not _is_done_with(made):
            return
    os._exit(code)


def _is_done_with(file: Any) -> bool:
    try:
        return type(file).__module__ == "_io" and (file.closed or not file.writable())
    except ValueError:
        return True


def _fork_on_request() -> None:
    """Returns in each copy, once that is confined."""
    requests = _socket.socket(fileno=0)
    ended, alarm = os.pipe2(os.O_NONBLOCK)
    _signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)
    _signal.signal(_signal.SIGCHLD, lambda *_: None)
    events = select.poll()
    for descriptor in (0, ended):
        events.register(descriptor, select.POLLIN)
    lines: dict[int, int] = {}
    # A copy's collector then leaves our objects alone, and their memory stays shared.
    gc.collect()
    gc.freeze()
    os.write(0, b"ready")
    while True:
        # One event at a time, since handling it can close another's descriptor.
        ready = events.poll()[0][0]
        if ready == ended:
            os.read(ended, 4096)
            _report_ends(lines, events)
        elif ready != 0:
            events.modify(ready, 0)
            os.kill(next(it for it in lines if lines[it] == ready), _signal.SIGKILL)
        else:
            request, descriptors = _receive(requests, list(lines))
            if (copy := os.fork()) == 0:
                requests.detach()
                _become_program(request, *descriptors)
                os.closerange(3, max(alarm, *descriptors, *lines.values()) + 1)
                return
            lines[copy] = descriptors.pop(0)
            events.register(lines[copy], select.POLLIN)
            for descriptor in descriptors:
                os.close(descriptor)


def _receive(requests: _socket.socket, copies: list[int]) -> tuple[bytes, list[int]]:
    room = _socket.CMSG_SPACE(4 * MAX_DESCRIPTORS)
    request, extras, *_ = requests.recvmsg(MAX_REQUEST_BYTES, room)
    if not request:
        for copy in copies:
            os.kill(copy, _signal.SIGKILL)
        os._exit(0)
    return request, list(memoryview(extras[0][2]).cast("i"))


def _report_ends(lines: dict[int, int], events: select.poll) -> None:
    while lines:
        copy, status = os.waitpid(-1, os.WNOHANG)
        if copy == 0:
            return
        line = lines.pop(copy)
        events.unregister(line)
        try:  # noqa: SIM105
            os.write(line, struct.pack("ii", ENDED, status))
        except OSError:
            pass
        os.close(line)


def _become_program(request: bytes, line: int, *given: int) -> None:
    """Any failure ends the copy before it has given its number, so nothing runs unconfined."""
    folder, _, rules = request.partition(b"\0")
    _signal.set_wakeup_fd(-1)
    _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)
    os.setpgid(0, 0)
    _succeed(_prctl(PR_SET_PDEATHSIG, _signal.SIGKILL, None))
    os.chdir(folder)
    for landlock in given[3:]:
        _succeed(_syscall(LANDLOCK_RESTRICT_SELF, landlock, 0))
    if rules:
        address = ctypes.cast(ctypes.c_char_p(rules), ctypes.c_void_p).value
        program = struct.pack("HP", len(rules) // 8, address)
        _succeed(_prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program))
    os.write(line, struct.pack("ii", STARTED, os.getpid()))
    for number, stream in enumerate(given[:3]):
        os.dup2(stream, number)


def _succeed(result: int) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), "the program cannot be confined")
