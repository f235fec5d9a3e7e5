"""What an operator can choose, each by an `OMBA_*` variable."""

from pathlib import Path
from typing import Annotated, Any, Literal

from limits import parse
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, IPvAnyNetwork, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from omba.folders import data_folder
from omba.game import OmbaError
from omba.server.site import checked_site
from omba.tables.seat_actions import PATIENCE


def _checked_rate(text: str) -> str:
    try:
        parse(text)
    except ValueError as error:
        raise ValueError("write a rate like 120/minute") from error
    return text


def _checked_public_url(url: HttpUrl) -> HttpUrl:
    if url.username or url.password or url.query is not None or url.fragment is not None:
        raise ValueError("give the page's address alone, like https://club.example/omba/")
    return HttpUrl(f"{str(url).rstrip('/')}/")


def _listed(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Rate = Annotated[str, AfterValidator(_checked_rate)]


class Settings(BaseSettings):
    """Rates are for each client address, and leave room for a classroom behind one."""

    model_config = SettingsConfigDict(env_prefix="OMBA_", env_ignore_empty=True, frozen=True)

    host: str = "127.0.0.1"
    port: int | None = Field(None, ge=0, le=65535)
    database: str = Field(default_factory=lambda: str(data_folder() / "omba.db"), repr=False)
    workers: int = Field(1, ge=1, le=64)
    public_url: Annotated[HttpUrl, AfterValidator(_checked_public_url)] | None = None
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], NoDecode, BeforeValidator(_listed)] = ()
    site: Annotated[Path, AfterValidator(checked_site)] | None = None
    log_level: Literal["error", "warning", "info"] = "warning"
    table_rate: Rate = "300/minute"
    join_rate: Rate = "300/minute"
    unknown_id_rate: Rate = "120/minute"
    analysis_rate: Rate = "1200/minute"
    view_rate: Rate = "20000/minute"
    download_rate: Rate = "120/minute"
    engine_processes: int = Field(1, ge=1, le=64)
    analysis_processes: int = Field(1, ge=1, le=64)
    analysis_queue: int = Field(64, ge=1)
    warm_up: bool = True
    patience: float = Field(PATIENCE, ge=0, allow_inf_nan=False)


def read_settings(**flags: Any) -> Settings:
    """A flag that was given wins over its variable."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        source = f"OMBA_{name.upper()}" if flags.get(name) is None else f"--{name.replace('_', '-')}"
        raise OmbaError(f"{source}: {fault['msg'].removeprefix('Value error, ')}.") from error
