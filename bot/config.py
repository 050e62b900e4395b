"""Settings, from the environment and `./.env`. Nothing is read at import."""

import os
import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import platformdirs
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    model_validator,
)

from bot import envfile
from bot.envfile import SettingsError
from bot.storage.slips import intended_url
from bot.storage.urls import is_temporary, normalise_url

__all__ = ["ENV_FILE", "VARIABLES", "Settings", "SettingsError", "data_folder", "load_settings"]

ENV_FILE = Path(".env")
_PREFIX = "HEARTS_"
_UNPREFIXED = ("discord_token", "database_url", "discord_api_url", "discord_gateway_url")
_SECRET = ("discord_token", "database_url")
_MOST_SHARDS = 4096
# Kubernetes and Docker's links set these for every neighbour, such as one called hearts-bot.
_PLATFORM_ENTRY = re.compile(
    r"[^=]+_(SERVICE_(HOST|PORT(_\w+)?)=|PORT_\d+_(TCP|UDP|SCTP)(_\w+)?=|PORT=(tcp|udp|sctp)://"
    r"|NAME=/|ENV_[^=]+=)"
)


def data_folder() -> Path:
    """Where this user's copy of the bot keeps its files."""
    return platformdirs.user_data_path("hearts-bot", appauthor=False)


def _token(value: object) -> object:
    if not isinstance(value, str):
        return value
    token = re.sub(r"(?i)^bot\s+", "", value.strip().strip("\"'<>")).strip()
    if not re.fullmatch(r"[!-~]*", token):
        raise ValueError("a token has no spaces or accents; copy it again from the Bot page")
    return token or None


def _refuse_grouping(text: str, separators: str) -> None:
    if re.fullmatch(rf"[1-9]\d{{0,2}}[{separators}]\d{{3}}", text):
        whole, fraction = re.sub(r"\D", "", text), float(text.replace(",", "."))
        raise ValueError(f"that could mean {whole} or {fraction:g}; write the one you mean")


def _decimal(value: object) -> object:
    if not isinstance(value, str):
        return value
    _refuse_grouping(value, ",")
    return value.replace(",", ".")


def _whole(value: object) -> object:
    if isinstance(value, str):
        _refuse_grouping(value, ",.")
    return value


def _shard_ids(value: object) -> object:
    if not isinstance(value, str):
        return value
    ids: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", value.strip("[](), "))):
        match = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
        if not span:
            raise ValueError("write shard numbers like 0,1,2 or 0-2")
        ids.update(span)
    return tuple(sorted(ids))


def _address(*schemes: str) -> AfterValidator:
    def check(url: str) -> str:
        if not re.fullmatch(rf"({'|'.join(schemes)})://[^\s/]+\S*", url):
            raise ValueError(f"write an address that starts with {schemes[0]}://")
        return url.rstrip("/")

    return AfterValidator(check)


def _level(value: object) -> object:
    if not isinstance(value, str):
        return value
    return "WARNING" if value.upper() == "WARN" else value.upper()


_Count = Annotated[int, Field(ge=1), BeforeValidator(_whole)]


class Settings(BaseModel):
    """Every setting, checked. `.env.example` explains each. Making one reads nothing."""

    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    discord_token: Annotated[SecretStr | None, BeforeValidator(_token)] = None
    database_url: Annotated[str, AfterValidator(intended_url)] = Field(
        default_factory=lambda: normalise_url(str(data_folder() / "hearts.db")), repr=False
    )
    pace: Annotated[float, Field(ge=0, le=60), BeforeValidator(_decimal)] = 1
    pictures: bool = True
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(_level)
    ] = "INFO"

    tables_per_member: _Count = 25
    tables_per_server: _Count = 2000
    clicks_per_second: _Count = 10

    shard_count: Annotated[_Count, Field(le=_MOST_SHARDS)] | None = None
    shard_ids: Annotated[tuple[int, ...] | None, BeforeValidator(_shard_ids)] = None

    metrics_port: Annotated[_Count, Field(le=65535)] | None = None
    metrics_host: str = "127.0.0.1"

    dev_guild: Annotated[_Count, Field(lt=2**63)] | None = None
    discord_api_url: Annotated[str, _address("http", "https")] | None = None
    discord_gateway_url: Annotated[str, _address("ws", "wss")] | None = None

    @property
    def warnings(self) -> list[str]:
        """What is allowed, but seldom meant."""
        if not is_temporary(self.database_url):
            return []
        return [
            "DATABASE_URL names a temporary database, so nothing will be kept when the bot stops. "
            "To keep games, name a file or leave it empty."
        ]

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("HEARTS_SHARD_IDS needs HEARTS_SHARD_COUNT, the number of all shards")
        if not self.shard_ids or not all(0 <= i < self.shard_count for i in self.shard_ids):
            raise ValueError(
                f"HEARTS_SHARD_IDS must be from 0 to {self.shard_count - 1}, "
                f"because HEARTS_SHARD_COUNT is {self.shard_count}"
            )
        return self


VARIABLES: Mapping[str, str] = {
    field: ("" if field in _UNPREFIXED else _PREFIX) + field.upper()
    for field in Settings.model_fields
}
"""The name in the environment of each field of `Settings`."""

_FIELDS = {name: field for field, name in VARIABLES.items()}


def load_settings(**overrides: Any) -> Settings:
    """Read `./.env`, then the environment, then `overrides`. The later one wins.

    An empty value counts as unset. Raises `SettingsError`.
    """
    values = _from_file(ENV_FILE) | _from_environment() | overrides
    try:
        return Settings(**values)
    except ValidationError as error:
        faults = (_explain(fault["loc"], fault["msg"], values) for fault in error.errors())
        raise SettingsError(" ".join(faults)) from None


def _from_file(path: Path) -> dict[str, Any]:
    found: dict[str, envfile.Entry] = {}
    for entry in envfile.read(path):
        if entry.name not in _FIELDS:
            # Other programs share this file, so only names that look like ours are refused.
            if entry.name.startswith(_PREFIX) or _nearest(entry.name, cutoff=0.87):
                raise _unknown(entry.name, f"on line {entry.line} of {path}")
        elif entry.value:
            first = found.setdefault(_FIELDS[entry.name], entry)
            if first.value != entry.value:
                raise SettingsError(
                    f"{entry.name} has different values on lines {first.line} and {entry.line} "
                    f"of {path}. Remove one."
                )
    return {field: entry.value for field, entry in found.items()}


def _from_environment() -> dict[str, Any]:
    values = {}
    for name, raw in sorted(os.environ.items(), reverse=True):  # so that capitals win
        # `docker run --env-file` and the Windows `set` leave quotes on.
        value = re.sub(r"""^(["'])(.*)\1$""", r"\2", raw.strip()).strip()
        # Before ours, since a service called hearts-metrics sets HEARTS_METRICS_PORT=tcp://...
        if _PLATFORM_ENTRY.match(f"{name}={value}"):
            continue
        if name.upper() in _FIELDS:
            if value:
                values[_FIELDS[name.upper()]] = value
        elif name.upper().startswith(_PREFIX):
            raise _unknown(name, "in the environment")
    return values


def _nearest(name: str, cutoff: float) -> str | None:
    spellings = {field.upper(): known for known, field in _FIELDS.items()}
    if cutoff > 0.8:  # a bare LOG_LEVEL may well be another program's
        spellings = {"TOKEN": "DISCORD_TOKEN", "BOT_TOKEN": "DISCORD_TOKEN"}
    spellings |= {known: known for known in _FIELDS}
    matches = get_close_matches(name.upper(), spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def _unknown(name: str, where: str) -> SettingsError:
    nearest = _nearest(name, cutoff=0.7)
    advice = f"Did you mean {nearest}?" if nearest else "Remove it; .env.example lists them all."
    return SettingsError(f"{name} {where} is not a setting. {advice}")


def _explain(location: tuple[int | str, ...], message: str, values: Mapping[str, Any]) -> str:
    reason = message.removeprefix("Value error, ").replace("Input should", "it should")
    reason = re.sub(r", unable to (parse|interpret).*", "", reason)
    reason = reason.replace("a valid boolean", "true or false")
    reason = reason.replace("a valid integer", "a whole number").replace("a valid ", "a ")
    if not location:
        return f"{reason}."
    field = str(location[0])
    shown = "" if field in _SECRET else f"={str(values.get(field))[:30]!r}"
    return f"{VARIABLES.get(field, field)}{shown} cannot be used: {reason}."
