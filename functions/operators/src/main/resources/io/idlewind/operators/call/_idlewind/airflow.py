"""The parts of Airflow that a task's function uses.

Where Airflow is not installed, these stand in for its modules. Where it is, its own modules load, and the calls that
would go to its database come here.
"""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec

from .channel import ask
from .imports import own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

_UNSET: Any = object()


class AirflowException(Exception):
    """Fails the try."""


class AirflowSkipException(AirflowException):
    """Skips the task."""


class AirflowFailException(AirflowException):
    """Fails the task whatever retries it has left."""


class AirflowSensorTimeout(AirflowException):
    """Fails the task whatever retries it has left."""


class AirflowTaskTimeout(AirflowException):
    """Fails the try."""


class AirflowNotFoundException(AirflowException):
    """There is no such connection."""


class PokeReturnValue:
    """A sensor's answer, with a value for XCom."""

    def __init__(self, is_done: bool, xcom_value: object = None) -> None:
        self.is_done = is_done
        self.xcom_value = xcom_value

    def __bool__(self) -> bool:
        return bool(self.is_done)


class State:
    """The names of tasks' and runs' states."""

    NONE = None
    SCHEDULED = "scheduled"
    QUEUED = "queued"
    RUNNING = "running"
    SUCCESS = "success"
    FAILED = "failed"
    SKIPPED = "skipped"
    UP_FOR_RETRY = "up_for_retry"
    UP_FOR_RESCHEDULE = "up_for_reschedule"
    UPSTREAM_FAILED = "upstream_failed"


DagRunState = TaskInstanceState = State


class Variable:
    """Reads variables."""

    @staticmethod
    def get(key: str, default: Any = _UNSET, deserialize_json: bool = False, *, default_var: Any = _UNSET) -> Any:
        text = ask("variable", name=key)
        if text is not None:
            return __import__("json").loads(text) if deserialize_json else text
        if default is _UNSET and default_var is _UNSET:
            raise KeyError(f"Variable {key} does not exist")
        return default_var if default is _UNSET else default

    @staticmethod
    def set(key: str, *_args: object, **_options: object) -> None:
        raise NotImplementedError(
            f"in Idlewind, a task cannot change the variable {key}; pass the value on by XCom, "
            "or for a watermark read prev_data_interval_end_success from the context"
        )

    update = delete = set


class Connection:
    """Where a service is and how to sign in to it."""

    def __init__(self, conn_id: str | None = None, extra: Any = None, **fields: Any) -> None:
        self.conn_id = conn_id
        self.conn_type: str | None = fields.get("conn_type")
        self.description: str | None = fields.get("description")
        self.host: str | None = fields.get("host")
        self.port: int | None = fields.get("port")
        self.schema: str | None = fields.get("schema")
        self.login: str | None = fields.get("login")
        self.password: str | None = fields.get("password")
        self.extra = __import__("json").dumps(extra) if extra and isinstance(extra, dict) else extra or None

    @staticmethod
    def get(conn_id: str) -> Connection:
        fields = ask("connection", name=conn_id)
        if fields is None:
            missing = getattr(
                sys.modules.get("airflow.exceptions"), "AirflowNotFoundException", AirflowNotFoundException
            )
            raise missing(f"The conn_id `{conn_id}` isn't defined")
        return Connection(**fields)

    get_connection_from_secrets = get

    @property
    def extra_dejson(self) -> Any:
        return __import__("json").loads(self.extra) if self.extra else {}

    def get_password(self) -> str | None:
        return self.password

    def get_extra(self) -> Any:
        return self.extra

    def get_uri(self) -> str:
        from urllib.parse import quote, urlencode

        password = quote(self.password or "", safe="")
        if password:
            mask_secret(password)
        user = quote(self.login or "", safe="") + (f":{password}" if password else "")
        protocol, separator, host = (self.host or "").rpartition("://")
        extra = self.extra_dejson
        query = urlencode(extra if all(isinstance(each, str) for each in extra.values()) else {"__extra__": self.extra})
        return "".join(
            (
                f"{(self.conn_type or '').lower().replace('_', '-')}://{protocol}{separator}",
                f"{user}@" if user else "",
                quote(host, safe=""),
                f":{self.port}" if self.port else "",
                f"/{quote(self.schema or '', safe='')}" if self.schema or query else "",
                f"?{query}" if query else "",
            )
        )

    def __repr__(self) -> str:
        return str(self.conn_id)


class BaseHook:
    """Finds connections, and is the base of the user's own hooks."""

    def __init__(self, *_args: object, **_options: object) -> None:
        pass

    get_connection = staticmethod(Connection.get)

    @property
    def log(self) -> Any:
        return __import__("logging").getLogger("airflow.task")


def get_current_context() -> Any:
    """Return the running task's context."""
    return own("context").current()


def mask_secret(secret: object, name: str | None = None) -> None:
    """Keep a secret out of the task's log."""
    ask("mask", name=str(secret))


def task(function: Any = None, **_options: object) -> Any:
    """Leave the function as it is: the DAG's file declares the task."""
    return function or task


_EXCEPTIONS = " ".join(kind.__name__ for kind in (AirflowException, *AirflowException.__subclasses__()))
_HOMES = {
    "airflow": "AirflowException",
    "airflow.decorators": "task",
    "airflow.exceptions": _EXCEPTIONS,
    "airflow.hooks.base": "BaseHook",
    "airflow.hooks.base_hook": "BaseHook",
    "airflow.models": "Connection Variable TaskInstance DagRun",
    "airflow.models.connection": "Connection",
    "airflow.models.dagrun": "DagRun",
    "airflow.models.taskinstance": "TaskInstance",
    "airflow.models.variable": "Variable",
    "airflow.operators.python": "get_current_context",
    "airflow.providers.standard.operators.python": "get_current_context",
    "airflow.sdk": "BaseHook Connection Context PokeReturnValue Variable get_current_context task",
    "airflow.sdk.bases.hook": "BaseHook",
    "airflow.sdk.bases.sensor": "PokeReturnValue",
    "airflow.sdk.definitions.connection": "Connection",
    "airflow.sdk.definitions.context": "Context get_current_context",
    "airflow.sdk.definitions.variable": "Variable",
    "airflow.sdk.exceptions": _EXCEPTIONS,
    "airflow.sdk.log": "mask_secret",
    "airflow.sensors.base": "PokeReturnValue",
    "airflow.utils.context": "Context",
    "airflow.utils.log.secrets_masker": "mask_secret",
    "airflow.utils.state": "DagRunState State TaskInstanceState",
}
_REDIRECTED = {
    "BaseHook": ("get_connection",),
    "Connection": ("get", "get_connection_from_secrets"),
    "Variable": ("get", "set", "update", "delete"),
}
Context = dict


class _StandIns:
    """The loader of the modules that stand in for Airflow's."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for name in _HOMES.get(module.__name__, "").split():
            setattr(module, name, globals().get(name) or getattr(own("context"), name))


def stand_in(name: str, found: ModuleSpec | None) -> ModuleSpec | None:
    """Return a stand-in for a module that has no file, unless it is part of an installed Airflow."""
    if getattr(sys.modules.get("airflow"), "__file__", None):
        return found
    if not any(f"{home}.".startswith(f"{name}.") for home in _HOMES):
        raise ModuleNotFoundError(
            f"No module named '{name}': without Airflow installed, Idlewind offers Variable, Connection, BaseHook, "
            "get_current_context, PokeReturnValue and the exceptions; use an operator, or the service's own client",
            name=name,
        )
    loader: Any = _StandIns()
    return ModuleSpec(name, loader, is_package=True)


def redirect(module: ModuleType) -> None:
    """Point one of an installed Airflow's modules at the running task."""
    defined = vars(module)
    for name in _HOMES.get(module.__name__, "").split():
        if name in _REDIRECTED and name in defined:
            for method in _REDIRECTED[name]:
                setattr(defined[name], method, staticmethod(getattr(globals()[name], method)))
        elif name in ("get_current_context", "mask_secret"):
            defined[name] = globals()[name]
