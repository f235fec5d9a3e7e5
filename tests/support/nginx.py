"""A real nginx on loopback, with the configuration in deploy/, in front of the command and variables of its unit."""

import contextlib
import re
import socket
import ssl
import subprocess
from dataclasses import dataclass

import httpx
import trustme
from websockets.sync.client import connect

from tests.support.postgres import free_port
from tests.support.processes import running
from tests.support.programs import ROOT, program
from tests.support.serving import wait_until

NAME = "club.test"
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
        hooks = {"request": [lambda request: request.extensions.update(sni_hostname=NAME)]}
        return httpx.Client(
            base_url=base, headers=headers, transport=transport, event_hooks=hooks, trust_env=False, timeout=20
        )

    def watch(self, table_id):
        address = f"{self.url.replace('https', 'wss')}api/tables/{table_id}/live"
        line = socket.create_connection(("127.0.0.1", self.port))
        return connect(address, sock=line, ssl=self.trust, origin=f"https://{NAME}:{self.port}")


@contextlib.contextmanager
def behind_nginx(folder, *flags, path="/"):
    """Only the domain, ports and folders differ from the files, and the path as the manual says to change it."""
    executable, port = program("nginx"), free_port()
    url = f"https://{NAME}:{port}{path}"
    unit = deployed("omba.service", {"6622": "0", "https://club.example/": url, "=/var/": f"={folder}/"})
    arguments = re.search(r"^ExecStart=\S+/omba (.*)", unit, re.MULTILINE)[1].split()
    variables = " ".join(re.findall(r"^Environment=(.*)", unit, re.MULTILINE)).split()
    with running(*arguments, *flags, **dict(each.split("=") for each in variables)) as (_, http):
        changes = {
            "/etc/letsencrypt/live/club.example": str(folder),
            "club.example": NAME,
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "127.0.0.1:6622": f"127.0.0.1:{http.base_url.port}",
            "location /": f"location {path}",
        }
        (folder / "omba.conf").write_text(deployed("nginx.conf", changes))
        (folder / "nginx.conf").write_text(_AROUND)
        trust = _certify(folder)
        with subprocess.Popen([executable, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                wait_until(lambda: (folder / "nginx.pid").exists() or nginx.poll() is not None)
                assert nginx.poll() is None
                yield Proxied(url, port, http.base_url.port, trust)
            finally:
                nginx.kill()


def deployed(name, changes):
    """The text of a file in deploy/, with each change made."""
    text = (ROOT / "deploy" / name).read_text(encoding="utf-8")
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def _certify(folder):
    authority, trust = trustme.CA(), ssl.create_default_context()
    certificate = authority.issue_cert(NAME)
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "privkey.pem")
    authority.configure_trust(trust)
    return trust
