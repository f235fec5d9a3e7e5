"""A real nginx on loopback, with the configuration and the command that the hosting page prints."""

import contextlib
import re
import shutil
import socket
import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
import trustme
from websockets.sync.client import connect

from tests.support.postgres import free_port
from tests.support.processes import running
from tests.support.serving import wait_until

MANUAL = Path(__file__).parents[2] / "docs/host/hosting.md"
NAME = "club.test"
_PRINTED = re.compile(r"```nginx\n(.*?)```\s+```sh\nomba (.*?)\n", re.DOTALL)
_AROUND = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; scgi_temp_path scgi; uwsgi_temp_path uwsgi;
    include omba.conf;
}
"""


@dataclass(frozen=True)
class Proxied:
    url: str
    port: int
    omba_port: int
    trust: ssl.SSLContext

    def client(self, address="127.0.0.1"):
        """One that comes from that loopback address."""
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        headers = {"Host": f"{NAME}:{self.port}", "Origin": f"https://{NAME}:{self.port}"}
        base = self.url.replace(NAME, "127.0.0.1")
        return httpx.Client(base_url=base, headers=headers, transport=transport, trust_env=False, timeout=20)

    def watch(self, table_id):
        address = f"{self.url.replace('https', 'wss')}api/tables/{table_id}/live"
        line = socket.create_connection(("127.0.0.1", self.port))
        return connect(address, sock=line, ssl=self.trust, origin=f"https://{NAME}:{self.port}")


@contextlib.contextmanager
def behind_nginx(folder, *flags, path="/omba/"):
    """Only names, ports, the certificate's folder and the path differ from what is printed."""
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        pytest.skip("nginx isn't installed. On Debian: apt install nginx")
    printed, command = _PRINTED.search(MANUAL.read_text(encoding="utf-8")).groups()
    port = free_port()
    url = f"https://{NAME}:{port}{path}"
    command = _replaced(command, {"6622": "0", "https://club.example/omba/": url})
    with running(*command.split(), *flags) as (_, http):
        changes = {
            "/etc/letsencrypt/live/club.example": str(folder),
            "club.example": NAME,
            "listen 443": f"listen 127.0.0.1:{port}",
            ":6622": f":{http.base_url.port}",
            "location /omba/": f"location {path}",
        }
        (folder / "omba.conf").write_text(_replaced(printed, changes))
        (folder / "nginx.conf").write_text(_AROUND)
        trust = _certify(folder)
        with subprocess.Popen([program, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                wait_until(lambda: (folder / "nginx.pid").exists() or nginx.poll() is not None)
                assert nginx.poll() is None
                yield Proxied(url, port, http.base_url.port, trust)
            finally:
                nginx.kill()


def _replaced(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def _certify(folder):
    authority, trust = trustme.CA(), ssl.create_default_context()
    certificate = authority.issue_cert(NAME, "127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "privkey.pem")
    authority.configure_trust(trust)
    return trust
