"""Datetimes that answer pendulum's common calls, since Airflow's context holds pendulum's."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import datetime as dt
    from typing import Any
else:
    # The same classes. Before Python 3.12, `datetime` first defines them all in Python, and then replaces them.
    import _datetime as dt

DAY = dt.timedelta(days=1)
_UTC = dt.timezone.utc
_UNITS = {"year": 0, "month": 1, "day": 2, "hour": 3, "minute": 4, "second": 5}
_LEAST = (("month", 1), ("day", 1), ("hour", 0), ("minute", 0), ("second", 0), ("microsecond", 0))
_FORMATS = {
    "YYYY": "%Y", "YY": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "DDDD": "%j", "DD": "%d", "dddd": "%A",
    "ddd": "%a", "HH": "%H", "hh": "%I", "mm": "%M", "ss": "%S", "SSSSSS": "%f", "A": "%p", "ZZ": "%z", "zz": "%Z",
}  # fmt: skip
_UNPADDED = {"M": "%m", "D": "%d", "H": "%H", "h": "%I", "m": "%M", "s": "%S", "E": "%u"}


def zone(name: str | dt.tzinfo) -> dt.tzinfo:
    """Return the time zone with this name or offset."""
    if isinstance(name, dt.tzinfo):
        return name
    if name.upper() in ("UTC", "Z"):
        return _UTC
    if name[0] in "+-":
        return dt.datetime.strptime(name, "%z").tzinfo or _UTC
    import zoneinfo

    return zoneinfo.ZoneInfo(name)


class _LikePendulum:
    """Does the common calls itself, and hands the others to pendulum, which takes long to import."""

    __slots__ = ()

    def __format__(self, spec: str) -> str:
        if not spec:
            return str(self)
        return str(self.strftime(spec) if "%" in spec else self.format(spec))

    def __getattr__(self, name: str) -> Any:
        # Libraries probe for other attributes too, which is no reason to import pendulum.
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._pendulum(f"'{name}'"), name)

    def _pendulum(self, need: str) -> Any:
        try:
            return __import__("pendulum").instance(self)
        except ModuleNotFoundError:
            raise AttributeError(f"{need} on a date needs pendulum; install it, or use datetime's methods") from None


class Date(_LikePendulum, dt.date):
    """What `date()` gives."""

    def _midnight(self) -> DateTime:
        return DateTime(self.year, self.month, self.day)

    def add(self, **amounts: int) -> Any:
        return self._midnight().add(**amounts).date()

    def subtract(self, **amounts: int) -> Any:
        return self._midnight().subtract(**amounts).date()

    def format(self, fmt: str) -> str:
        return self._midnight().format(fmt)

    def to_date_string(self) -> str:
        return self.isoformat()


class DateTime(_LikePendulum, dt.datetime):
    """A date of the context. As in pendulum, `+` and `-` count elapsed time across a clock change."""

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, dt.timedelta):
            return NotImplemented
        moved = self._in_utc() + other
        return _as(DateTime, moved.astimezone(self.tzinfo) if self.tzinfo else moved)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return self + -other if isinstance(other, dt.timedelta) else self._in_utc() - other

    def _in_utc(self) -> Any:
        plain = _as(dt.datetime, self)
        return plain.astimezone(_UTC) if self.tzinfo else plain

    def astimezone(self, tz: dt.tzinfo | None = None) -> Any:
        # A zone converts by adding its offset, which must not come back to __add__.
        return _as(DateTime, _as(dt.datetime, self).astimezone(tz))

    def date(self) -> Date:
        return Date(self.year, self.month, self.day)

    def add(
        self, years: int = 0, months: int = 0, weeks: int = 0, days: int = 0, hours: float = 0, **smaller: float
    ) -> Any:
        year, month = divmod((self.year + years) * 12 + self.month - 1 + months, 12)
        moved = self.replace(year, month + 1, min(self.day, _days_in(year, month + 1)))
        time = dt.timedelta(hours=hours, **smaller)
        # Days and more move the wall clock. Hours and less, by themselves, are elapsed time.
        if years or months or weeks or days:
            return _existing(_as(dt.datetime, moved) + dt.timedelta(weeks=weeks, days=days) + time, later=True)
        return self + time

    def subtract(self, **amounts: int) -> Any:
        return self.add(**{unit: -amount for unit, amount in amounts.items()})

    def set(self, **fields: Any) -> Any:
        if "tz" in fields:
            fields["tzinfo"] = zone(fields.pop("tz"))
        return _existing(self.replace(**fields), later=bool(self.fold))

    def start_of(self, unit: str) -> Any:
        if unit == "week":
            return self.subtract(days=self.weekday()).start_of("day")
        if unit not in _UNITS:
            return self._pendulum(f"start_of({unit!r})").start_of(unit)
        least: dict[str, Any] = dict(_LEAST[_UNITS[unit] :])
        return self.replace(**least)

    def end_of(self, unit: str) -> Any:
        return self.start_of(unit).add(**{f"{unit}s": 1}).subtract(microseconds=1)

    def in_timezone(self, tz: str | dt.tzinfo) -> Any:
        return self.astimezone(zone(tz))

    in_tz = in_timezone

    def naive(self) -> DateTime:
        return self.replace(tzinfo=None)

    def to_date_string(self) -> str:
        return self.strftime("%Y-%m-%d")

    def to_time_string(self) -> str:
        return self.strftime("%H:%M:%S")

    def to_datetime_string(self) -> str:
        return self.strftime("%Y-%m-%d %H:%M:%S")

    def to_iso8601_string(self) -> str:
        return self.isoformat().replace("+00:00", "Z") if self.tzname() == "UTC" else self.isoformat()

    def to_rfc3339_string(self) -> str:
        return self.isoformat()

    def format(self, fmt: str) -> str:
        import re

        return re.sub(r"\[([^\[]*?)\]|\\(.)|(?:Do|Mo|Qo|do|LTS|LT)|([YQMDdEeHhmsSAaXxZzLwWGg])\3*", self._token, fmt)

    def _token(self, match: Any) -> str:
        token = match[0]
        if token[0] in "[\\":
            return match[1] or match[2] or ""
        if token in _FORMATS:
            return self.strftime(_FORMATS[token])
        if token in _UNPADDED:
            return str(int(self.strftime(_UNPADDED[token])))
        others = {
            "SSS": self.strftime("%f")[:3],
            "Z": self.isoformat()[-6:],
            "Q": self.quarter,
            "X": self.int_timestamp,
        }
        return str(others[token] if token in others else self._pendulum(f"format({token!r})").format(token))

    @property
    def int_timestamp(self) -> int:
        return int(self.timestamp() // 1)

    @property
    def day_of_week(self) -> int:
        return self.weekday()

    @property
    def day_of_year(self) -> int:
        return self.timetuple().tm_yday

    @property
    def week_of_year(self) -> int:
        return self.isocalendar()[1]

    @property
    def days_in_month(self) -> int:
        return _days_in(self.year, self.month)

    @property
    def quarter(self) -> int:
        return (self.month + 2) // 3


def _as(kind: type[dt.datetime], time: dt.datetime) -> Any:
    return kind.combine(dt.date(time.year, time.month, time.day), time.timetz())


def _existing(time: dt.datetime, *, later: bool) -> Any:
    """Settle a time on the wall clock that a clock change skips or repeats."""
    if time.tzinfo is None:
        return _as(DateTime, time)
    readings = sorted(_as(dt.datetime, time).replace(fold=fold).astimezone(_UTC) for fold in (0, 1))
    return _as(DateTime, readings[later].astimezone(time.tzinfo))


def _days_in(year: int, month: int) -> int:
    return (dt.date(year + month // 12, month % 12 + 1, 1) - DAY).day


def untag(tag: str, value: Any) -> object:
    """Return the time that a tag and its value stand for."""
    if tag == "__timedelta__":
        return dt.timedelta(seconds=value)
    if tag == "__date__":
        return dt.date.fromisoformat(value)
    # Before Python 3.11, fromisoformat does not read a Z.
    time = DateTime.fromisoformat(str(value).replace("Z", "+00:00"))
    return sys.modules["pendulum"].instance(time) if "pendulum" in sys.modules and time.tzinfo else time


class Macros:
    """`macros` in the context."""

    datetime = dt.datetime
    timedelta = dt.timedelta

    def __getattr__(self, name: str) -> Any:
        if name == "random":
            return __import__("random").random
        if name in ("time", "uuid", "json", "dateutil"):
            return __import__(name)
        raise AttributeError(f"in Idlewind, a function's macros have no '{name}'")

    def ds_add(self, ds: str, days: int) -> str:
        return (dt.date.fromisoformat(str(ds)) + days * DAY).isoformat()

    def ds_format(self, ds: str, input_format: str, output_format: str) -> str:
        return dt.datetime.strptime(str(ds), input_format).strftime(output_format)
