"""The task's context, with Airflow's names."""

from __future__ import annotations

from . import call
from .channel import ask
from .imports import own
from .values import UnstorableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

_current: dict[str, Any] = {}
_as_built: dict[str, Any] = {}
_UNSET: Any = object()
_MISSING = {"__missing__": True}


class _Facts:
    """An object with the given attributes, which lists them when asked for another."""

    def __init__(self, **facts: Any) -> None:
        vars(self).update(facts)

    def __getattr__(self, name: str) -> Any:
        known = ", ".join(each for each in dir(self) if not each.startswith("_"))
        raise AttributeError(f"in Idlewind, {type(self).__name__} has no '{name}'; it has {known}")

    def __repr__(self) -> str:
        ids = (str(value) for name, value in vars(self).items() if name.endswith("_id"))
        return f"<{type(self).__name__}: {' '.join(ids)}>"


class _Logging(_Facts):
    @property
    def log(self) -> Any:
        return __import__("logging").getLogger("airflow.task")


class DAG(_Facts):
    """`dag` in the context."""

    @property
    def task_ids(self) -> Any:
        return ask("task_ids")

    @property
    def timezone(self) -> Any:
        return own("dates").zone(self.timezone_name)


class DagRun(_Facts):
    """`dag_run` in the context."""


class Task(_Logging):
    """`task` in the context."""


class TaskInstance(_Logging):
    """`ti` in the context."""

    def xcom_push(self, key: str, value: object) -> None:
        if not isinstance(key, str) or not key:
            raise ValueError("an XCom's key must be text that is not empty")
        ask("push", name=key, value=value)

    def xcom_pull(
        self,
        task_ids: str | Iterable[str] | None = None,
        dag_id: str | None = None,
        key: str | None = "return_value",
        include_prior_dates: bool = False,
        *,
        map_indexes: int | Iterable[int] | None = None,
        default: object = None,
        run_id: str | None = None,
    ) -> Any:
        if include_prior_dates or run_id not in (None, self.run_id):
            raise NotImplementedError("in Idlewind, xcom_pull cannot take include_prior_dates or another run_id")
        query = {
            "name": key or "return_value",
            "task_ids": task_ids if task_ids is None or isinstance(task_ids, str) else list(task_ids),
            "map_indexes": map_indexes if map_indexes is None or isinstance(map_indexes, int) else list(map_indexes),
            "dag_id": None if dag_id == self.dag_id else dag_id,
        }
        # The default may be any object, so a marker goes in its place.
        found = ask("pull", default=None if default is None else _MISSING, **query)
        if isinstance(found, list):
            return [default if each == _MISSING else each for each in found]
        return default if found == _MISSING else found


class _Headers(dict):  # type: ignore[type-arg]
    def __missing__(self, name: str) -> object:
        for key, value in self.items():
            if key.lower() == name.lower():
                return value
        raise KeyError(name)

    def __contains__(self, name: object) -> bool:
        return self.get(name, _UNSET) is not _UNSET

    def get(self, name: object, default: object = None) -> object:
        try:
            return self[name]
        except KeyError:
            return default


class Response(_Facts):
    """An object that an operator passes to a function, such as an HTTP response."""

    def __init__(self, **facts: Any) -> None:
        if "headers" in facts:
            facts["headers"] = _Headers(facts["headers"])
        if isinstance(facts.get("text"), str):
            facts.setdefault("content", facts["text"].encode())
        super().__init__(**facts)

    def __bool__(self) -> bool:
        return bool(vars(self).get("ok", True))

    def json(self, **options: Any) -> Any:
        return __import__("json").loads(self.text, **options)


class _Lookup:
    """`var.value`, `var.json` and `conn`."""

    def __init__(self, find: Callable[[str], object]) -> None:
        self._find = find

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._find(name)

    def __getitem__(self, name: str) -> object:
        return self._find(name)

    def get(self, name: str, default: object = _UNSET) -> object:
        try:
            return self._find(name)
        except (KeyError, own("airflow").AirflowNotFoundException):
            if default is _UNSET:
                raise
            return default


class _AssetEvents:
    """Stands where Airflow has the details of asset events, and says why it cannot be used."""

    def _refuse(self, *_args: object) -> Any:
        raise NotImplementedError(
            "in Idlewind, asset events carry no details; to pass values to another DAG, use TriggerDagRunOperator "
            "with conf"
        )

    __getitem__ = __iter__ = __len__ = get = items = keys = values = _refuse


class _Variables(dict):  # type: ignore[type-arg]
    __getattr__ = dict.get


def current() -> dict[str, Any]:
    """Return the context, which is fetched only for a function that wants it."""
    if not _current:
        _as_built.update(_build(ask("context")))
        _current.update(_as_built)
    return _current


def offer_to_label() -> None:
    """Give `map_index_template` the names that a mapped task's function has set in its context."""
    if getattr(_as_built.get("ti"), "map_index", -1) < 0:
        return
    for name, value in list(_current.items()):
        if _as_built.get(name, _UNSET) is not value:
            try:
                ask("label", name=name, value=value)
            except UnstorableError:
                ask("label", name=name, value=str(value))


def _build(facts: dict[str, Any]) -> dict[str, Any]:
    dates = own("dates")
    logical = facts["dag_run"]["logical_date"]
    run = DagRun(**facts["dag_run"], execution_date=logical, state="running")
    dag = DAG(**facts["dag"])
    edges = {name: set(facts["task"][name]) for name in ("upstream_task_ids", "downstream_task_ids")}
    task = Task(**{**facts["task"], **edges}, dag_id=dag.dag_id, dag=dag, params=facts["params"])
    ti = TaskInstance(**facts["ti"], dag_id=dag.dag_id, run_id=run.run_id, task=task, dag_run=run, state="running")
    vars(ti).update(logical_date=logical, execution_date=logical)
    context = {
        "dag": dag,
        "dag_run": run,
        "task": task,
        "ti": ti,
        "task_instance": ti,
        "run_id": run.run_id,
        "params": facts["params"],
        "logical_date": logical,
        "execution_date": logical,
        "prev_execution_date": facts["previous"],
        "next_execution_date": facts["next"],
        "data_interval_start": run.data_interval_start,
        "data_interval_end": run.data_interval_end,
        "ts": logical.isoformat(),
        "ts_nodash": logical.strftime("%Y%m%dT%H%M%S"),
        "ts_nodash_with_tz": logical.isoformat().replace("-", "").replace(":", ""),
        "task_instance_key_str": f"{dag.dag_id}__{task.task_id}__{logical.strftime('%Y%m%d')}",
        "task_reschedule_count": facts["reschedule_count"],
        "test_mode": False,
        "macros": dates.Macros(),
        "var": _Variables(
            value=_Lookup(lambda name: own("airflow").Variable.get(name)),
            json=_Lookup(lambda name: own("airflow").Variable.get(name, deserialize_json=True)),
        ),
        "conn": _Lookup(lambda name: own("airflow").Connection.get(name)),
        **facts["last_success"],
        **dict.fromkeys(
            ("triggering_asset_events", "triggering_dataset_events", "inlet_events", "outlet_events"), _AssetEvents()
        ),
    }
    for name, time in (
        ("ds", logical),
        ("prev_ds", facts["previous"]),
        ("next_ds", facts["next"]),
        ("yesterday_ds", logical - dates.DAY),
        ("tomorrow_ds", logical + dates.DAY),
    ):
        context[name] = time.strftime("%Y-%m-%d")
        context[f"{name}_nodash"] = time.strftime("%Y%m%d")
    if facts["alert"]:
        context.update(_alerted(facts["alert"], ti, run))
    return {**context, **facts["extra"], **call.given}


def _alerted(alert: dict[str, Any], ti: TaskInstance, run: DagRun) -> dict[str, Any]:
    states = {"success": "success", "failure": "failed", "retry": "up_for_retry", "skipped": "skipped"}
    vars(ti if alert["of_task"] else run)["state"] = states.get(alert["kind"], "running")
    failed = alert["kind"] in ("failure", "retry")
    return {
        "reason": alert["reason"] or alert["kind"],
        "summary": alert["summary"],
        "exception": own("airflow").AirflowException(alert["reason"]) if failed else None,
    }
