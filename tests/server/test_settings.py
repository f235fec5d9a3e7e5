import inspect
import re

import pytest

from omba import OmbaError
from omba.cli.serve import serve
from omba.server.settings import Settings, read_settings
from tests.support.programs import ROOT

MANUAL = ROOT / "docs/host/hosting.md"


def test_a_flag_wins_over_its_variable(monkeypatch):
    monkeypatch.setenv("OMBA_PUBLIC_URL", "https://club.test/omba")
    monkeypatch.setenv("OMBA_TRUSTED_PROXIES", "::1, 10.0.0.0/8")
    monkeypatch.setenv("OMBA_JOIN_RATE", "1/day")
    settings = read_settings(join_rate="2/day", public_url=None)
    assert (str(settings.public_url), settings.join_rate) == ("https://club.test/omba/", "2/day")
    assert list(map(str, settings.trusted_proxies)) == ["::1/128", "10.0.0.0/8"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("public_url", "club.test"),
        ("public_url", "https://ana:secret@club.test/"),
        ("public_url", "https://club.test/#/table"),
        ("trusted_proxies", "*"),
        ("table_rate", "often"),
        ("workers", 0),
        ("log_level", "loud"),
    ],
)
def test_a_wrong_flag_is_named(name, value):
    with pytest.raises(OmbaError, match=f"^--{name.replace('_', '-')}: ") as caught:
        read_settings(**{name: value})
    assert "secret" not in str(caught.value)


def test_the_manual_lists_every_setting_and_flag():
    rows = re.findall(r"^\| `OMBA_(\w+)` \| (?:`--([\w-]+)` )?\|", MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
    assert {name.lower() for name, _ in rows} == set(Settings.model_fields)
    assert {flag.replace("-", "_") for _, flag in rows if flag} == set(inspect.signature(serve).parameters)
