"""Asks the worker a question: one JSON request and one reply to each connection of a Unix socket."""

from __future__ import annotations

import _json
import _socket

from . import values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LARGEST = 256 << 20

address = ""
"""The task's socket, once this process has a task."""


class _Reading:
    """The settings that `json.JSONDecoder` would hand to the scanner."""

    strict = True
    object_hook = staticmethod(values.untag)
    object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


def ask(question: str, **details: object) -> Any:
    """Return the worker's answer, or raise its refusal."""
    # A lone surrogate has no UTF-8, and its Python escape is also its JSON one.
    request = values.dumps({"ask": question, **details}).encode("utf-8", "backslashreplace")
    if len(request) > _LARGEST:
        raise values.UnstorableError(
            "the value is past the limit of 256 MB for an XCom; write the data to S3 and pass its path"
        )
    connection = _socket.socket(_socket.AF_UNIX)
    try:
        connection.settimeout(None)
        connection.connect(address)
        connection.sendall(request)
        text = b"".join(iter(lambda: connection.recv(1 << 16), b"")).decode()
    finally:
        connection.close()
    if not text:
        raise RuntimeError("the task has ended")
    settings: Any = _Reading
    reply, _ = _json.make_scanner(settings)(text, 0)
    if "error" in reply:
        raise RuntimeError(reply["error"])
    return reply["value"]
