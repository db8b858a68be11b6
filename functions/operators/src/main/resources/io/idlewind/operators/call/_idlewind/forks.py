"""Gives each task a fork of an interpreter that has started and done nothing else, which is several times quicker."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import os
import sys

from .imports import own

_PR_SET_CHILD_SUBREAPER = 36


def become_a_task(lobby: str, divider: str) -> None:
    """Return in a process that has been given a task's variables. The interpreter that it came from never returns."""
    installed = _installed()
    served = _adopt_orphans() and _fork_in_turn(divider)
    connection = _socket.socket(_socket.AF_UNIX)
    connection.connect(lobby)
    variables = b"".join(iter(lambda: connection.recv(1 << 16), b""))
    # With no answer, the worker turns to a new interpreter, which reads the packages' .pth files afresh.
    if not variables or (served and _installed() != installed):
        os._exit(1)
    connection.sendall(b"y")
    connection.close()
    for variable in variables.split(b"\0"):
        name, _, value = variable.partition(b"=")
        os.environb[name] = value


def _installed() -> list[int]:
    """Return something that changes when a package is installed or removed."""
    folders = [*sys.path, getattr(sys.modules.get("site"), "USER_SITE", None) or ""]
    # The first is this runtime's own, where sockets come and go.
    return [os.stat(folder).st_mtime_ns for folder in folders[1:] if os.path.exists(folder)]


def _adopt_orphans() -> bool:
    """Become the parent of whatever a task leaves behind. Only Linux can, and elsewhere there is no telling."""
    if sys.platform != "linux":
        return False
    try:
        import ctypes
    except ImportError:
        return False
    return bool(ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0))) == 0)


def _fork_in_turn(divider: str) -> int:
    """Fork, wait, and fork again. Return in each fork, with the number of those that came before it."""
    # A task that is told to stop may take its time, and this process must not end before it.
    mask = _signal.pthread_sigmask(_signal.SIG_BLOCK, [_signal.SIGTERM])
    served = 0
    # A fork's collector would otherwise touch, and so copy, every page of what it has inherited.
    gc.freeze()
    while fork := os.fork():
        if _signal.SIGTERM in _signal.sigpending():
            os.kill(fork, _signal.SIGTERM)
        own("context")
        own("dates")
        gc.freeze()
        status = _wait_for(fork)
        # The supervisor stops what is left, and the next task gets a new interpreter.
        if status or _has_children():
            os._exit(status)
        os.write(1, b"\0" + divider.encode())
        served += 1
    _signal.pthread_sigmask(_signal.SIG_SETMASK, mask)
    return served


def _wait_for(fork: int) -> int:
    while True:
        ended, how = os.wait()
        if ended == fork:
            status = os.waitstatus_to_exitcode(how)
            return status if status >= 0 else 128 - status


def _has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True
