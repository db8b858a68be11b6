"""Datetimes that answer pendulum's common calls, since Airflow's context holds pendulum's."""

from __future__ import annotations

import datetime as dt
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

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


class DateTime(dt.datetime):
    """Does the common calls itself, and hands the others to pendulum, which takes long to import."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._pendulum(f"'{name}'"), name)

    def _pendulum(self, need: str) -> Any:
        try:
            return __import__("pendulum").instance(self)
        except ModuleNotFoundError:
            raise AttributeError(f"{need} on a date needs pendulum; install it, or use datetime's methods") from None

    def add(
        self, years: int = 0, months: int = 0, weeks: int = 0, days: int = 0, hours: float = 0, **smaller: float
    ) -> DateTime:
        year, month = divmod((self.year + years) * 12 + self.month - 1 + months, 12)
        moved = self.replace(year, month + 1, min(self.day, _days_in(year, month + 1)))
        time = dt.timedelta(hours=hours, **smaller)
        # Days and more move the wall clock. Hours and less, by themselves, are elapsed time.
        if years or months or weeks or days or self.tzinfo is None:
            return (moved + dt.timedelta(weeks=weeks, days=days) + time)._existing()
        return (self.astimezone(_UTC) + time).astimezone(self.tzinfo)

    def _existing(self) -> DateTime:
        """Move a time that a clock change skips forward, and take the later of one that it repeats."""
        if self.tzinfo is None:
            return self
        return max(self.replace(fold=fold).astimezone(_UTC) for fold in (0, 1)).astimezone(self.tzinfo)

    def subtract(self, **amounts: int) -> DateTime:
        return self.add(**{unit: -amount for unit, amount in amounts.items()})

    def set(self, **fields: Any) -> DateTime:
        if "tz" in fields:
            fields["tzinfo"] = zone(fields.pop("tz"))
        return self.replace(**fields)._existing()

    def start_of(self, unit: str) -> Any:
        if unit == "week":
            return self.subtract(days=self.weekday()).start_of("day")
        if unit not in _UNITS:
            return self._pendulum(f"start_of({unit!r})").start_of(unit)
        least: dict[str, Any] = dict(_LEAST[_UNITS[unit] :])
        return self.replace(**least)

    def end_of(self, unit: str) -> Any:
        return self.start_of(unit).add(**{f"{unit}s": 1}).subtract(microseconds=1)

    def in_timezone(self, tz: str | dt.tzinfo) -> DateTime:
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
        others = {"SSS": self.strftime("%f")[:3], "Z": self.isoformat()[-6:], "Q": self.quarter, "X": self.int_timestamp}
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
