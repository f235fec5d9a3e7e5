"""compose.yaml and deploy/. tests/in_image.py runs the image and Caddy, and server/test_proxies.py runs nginx."""

import subprocess
import sys
from ipaddress import ip_address, ip_network
from pathlib import Path

import pytest

from omba.storage.database import database_url
from tests.support.compose import WITH_POSTGRES, config, project
from tests.support.nginx import deployed
from tests.support.programs import ROOT, program


@pytest.mark.parametrize("variables", [{}, {"OMBA_DOMAIN": ""}])
def test_compose_says_how_to_name_a_missing_domain(variables):
    result = config(**variables)
    assert result.returncode
    assert "echo OMBA_DOMAIN=club.example >> .env" in result.stderr


def test_only_caddy_reaches_omba_and_is_trusted_by_it():
    club = project(OMBA_DOMAIN="club.example")
    omba, caddy = club["services"]["omba"], club["services"]["caddy"]
    address = caddy["networks"]["default"]["ipv4_address"]
    assert omba["environment"] == {"OMBA_PUBLIC_URL": "https://club.example/", "OMBA_TRUSTED_PROXIES": address}
    assert caddy["environment"] == {"OMBA_DOMAIN": "club.example"}
    assert "ports" not in omba
    [network] = club["networks"]["default"]["ipam"]["config"]
    assert [ip_address(address) in ip_network(network[part]) for part in ("subnet", "ip_range")] == [True, False]
    assert [(volume["type"], volume["target"]) for volume in omba["volumes"]] == [("volume", "/data")]
    assert Path(caddy["volumes"][0]["source"]).samefile(ROOT / "deploy/Caddyfile")


def test_the_postgres_option_gives_workers_the_socket_of_a_database_without_a_network():
    services = project(OMBA_DOMAIN="club.example", COMPOSE_FILE=WITH_POSTGRES)["services"]
    omba, postgres = services["omba"], services["postgres"]
    url = database_url(omba["environment"]["OMBA_DATABASE"])
    assert url.username == url.database == postgres["environment"]["POSTGRES_USER"]
    assert [volume["target"] for volume in omba["volumes"] if volume in postgres["volumes"]] == [url.query["host"]]
    assert (omba["environment"]["OMBA_WORKERS"], postgres["network_mode"]) == ("2", "none")


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "omba.service"
    unit.write_text(deployed("omba.service", {"/opt/omba/.venv/bin": str(Path(sys.executable).parent)}))
    checked = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True, check=False)
    assert (checked.returncode, checked.stdout + checked.stderr) == (0, "")
