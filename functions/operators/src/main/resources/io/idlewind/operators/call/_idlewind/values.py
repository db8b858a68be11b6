"""Python values as JSON. A time is a dict whose one key names its type."""

from __future__ import annotations

import sys
from _json import encode_basestring as _quote

from .imports import own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DEPTH = 200
_LISTS: tuple[type[Any], ...] = (list, tuple, range, type({}.keys()), type({}.values()), type({}.items()))


class UnstorableError(TypeError):
    """A value that XCom cannot hold."""


def dumps(value: Any, depth: int = 0) -> str:
    """Return the value as JSON text."""
    if isinstance(value, str):
        return _quote(value)
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return int.__repr__(value)
    if isinstance(value, float):
        if value - value != 0:
            raise UnstorableError(f"XCom cannot hold {value}, as JSON has no such number; use None instead")
        return float.__repr__(value)
    if depth > _DEPTH:
        raise UnstorableError(f"XCom cannot hold a value that contains itself or is nested over {_DEPTH} deep")
    if isinstance(value, dict):
        entries = {_key(key): item for key, item in value.items()}
        if len(entries) < len(value):
            raise UnstorableError("XCom cannot hold a dict with two keys that are the same as text, such as 1 and '1'")
        return "{" + ",".join([f"{key}:{dumps(item, depth + 1)}" for key, item in entries.items()]) + "}"
    if isinstance(value, _LISTS):
        return "[" + ",".join([dumps(item, depth + 1) for item in value]) + "]"
    return dumps(_simpler(value), depth + 1)


def _key(key: object) -> str:
    text = dumps(key)
    if text[0] in "[{":
        raise UnstorableError(f"XCom cannot hold a dict with a key of type {type(key).__name__}; use text")
    return text if text[0] == '"' else _quote(text)


def _is(value: object, module: str, name: str) -> bool:
    """Test a type without importing its module: if nothing has, no value is of that type."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _simpler(value: Any) -> object:
    if isinstance(value, (set, frozenset)):
        try:
            return sorted(value)
        except TypeError:
            return sorted(value, key=repr)
    if _is(value, "_datetime", "date") and type(value).__name__ != "NaTType":
        return {"__datetime__" if _is(value, "_datetime", "datetime") else "__date__": value.isoformat()}
    if _is(value, "_datetime", "timedelta"):
        return {"__timedelta__": value.total_seconds()}
    if _is(value, "decimal", "Decimal"):
        return _number(value)
    if _is(value, "enum", "Enum"):
        return value.value
    if _is(value, "uuid", "UUID") or _is(value, "pathlib", "PurePath"):
        return str(value)
    if _is(value, "numpy", "generic") or _is(value, "numpy", "ndarray"):
        return value.tolist()
    if _is(value, "_collections_abc", "Mapping"):
        return dict(value)
    if _is(value, "collections", "deque"):
        return list(value)
    if _is(value, "pydantic.main", "BaseModel") and hasattr(value, "model_dump"):
        return value.model_dump()
    if hasattr(type(value), "__dataclass_fields__"):
        return sys.modules["dataclasses"].asdict(value)
    raise UnstorableError(
        f"XCom cannot hold a value of type {type(value).__name__}; "
        "turn it into text, numbers, lists and dicts, or store it elsewhere and pass on its path"
    )


def _number(decimal: Any) -> object:
    if decimal.is_finite() and decimal == int(decimal):
        return int(decimal)
    if decimal.is_finite() and type(decimal)(repr(float(decimal))) != decimal:
        raise UnstorableError("XCom cannot hold a Decimal with more digits than a float has; pass it as text")
    return float(decimal)


def untag(entries: dict[str, Any]) -> object:
    """Return what a tagged dict stands for, and any other dict as it is."""
    if len(entries) == 1:
        ((tag, value),) = entries.items()
        if tag == "__object__" and isinstance(value, dict):
            return own("context").Response(**value)
        if tag in ("__datetime__", "__date__", "__timedelta__"):
            try:
                return own("dates").untag(tag, value)
            except (TypeError, ValueError):
                pass
    return entries
