"""The image that scripts/image.sh built, run by buildah as compose.yaml says, behind a real Caddy on loopback."""

import contextlib
import json
import os
import shlex
import ssl
import subprocess

import httpx

from tests.support.nginx import NAME, Proxied, deployed
from tests.support.postgres import free_port
from tests.support.programs import ROOT, program
from tests.support.serving import wait_until

_STORE = ROOT / "build/image"
_BUILDAH = ["buildah", "--root", f"{_STORE}/storage", "--runroot", f"{_STORE}/run", "--storage-driver", "vfs"]

# Stands in for `docker compose`, which needs an engine. The real Compose still checks each command's options.
_DOCKER = """#!/bin/sh
set -eu
cd {folder}
[ "$1" = compose ] || exit 0
shift
if [ "$1" = run ]; then
    {compose} "$1" "$2" "$3" "$4" --help >/dev/null
    shift 5
    exec {run} "$@"
fi
{compose} "$@" --help >/dev/null
echo "$1" >>commands
if [ "$1" = stop ] && [ -e data/pid ]; then
    [ -e status ] || kill "$(cat data/pid)"
    until [ -s status ]; do sleep 0.1; done
    rm data/pid
elif [ "$1" = up ] && [ ! -e data/pid ]; then
    rm -f status && install -m 666 /dev/null data/pid
    (set +e; {run} sh -c 'echo $$ >pid; exec "$@"' sh {command}; echo $? >status) </dev/null >>log 2>&1 &
fi
"""
_CADDY_ON_LOOPBACK = """{{
    admin off
    local_certs
    skip_install_trust
    default_bind 127.0.0.1
    http_port {http}
    https_port {https}
}}
"""


def buildah(*arguments):
    return subprocess.run([*_BUILDAH, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


class Club:
    """A server's volume and variables, and the `docker` command that runs it."""

    def __init__(self, container, folder, variables):
        self.folder, self.volume, self.port = folder, folder / "data", free_port()
        self.image = json.loads(buildah("inspect", container))["Docker"]["config"]
        # As Docker does, the new volume begins as a copy of the image's folder.
        subprocess.run(["cp", "-a", f"{buildah('mount', container)}/data", self.volume], check=True)
        loopback = {"OMBA_HOST": "127.0.0.1", "OMBA_PORT": self.port, "OMBA_TRUSTED_PROXIES": "127.0.0.1"}
        settings = [f"--env={name}={value}" for name, value in (variables | loopback).items()]
        run = [*_BUILDAH, "run", "--isolation", "chroot", f"--volume={self.volume}:/data", *settings, container]
        parts = {"folder": [folder], "compose": [program("docker-compose")], "run": run, "command": self.image["Cmd"]}
        (folder / "docker").write_text(_DOCKER.format(**{key: shlex.join(map(str, parts[key])) for key in parts}))
        (folder / "docker").chmod(0o755)

    def run(self, *command):
        """On the host."""
        environment = os.environ | {"PATH": f"{self.folder}:{os.environ['PATH']}"}
        pipes = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
        return subprocess.run(command, env=environment, cwd=self.folder, timeout=120, check=False, **pipes)

    def inside(self, script):
        return self.run("docker", "compose", "run", "--rm", "--no-deps", "-T", "omba", "sh", "-c", script)

    def is_healthy(self):
        return self.inside(self.image["Healthcheck"]["Test"][1]).returncode == 0

    def up(self):
        self.run("docker", "compose", "up").check_returncode()
        has_exited = (self.folder / "status").exists
        wait_until(lambda: has_exited() or self.is_healthy(), seconds=120, every=0.5)
        assert not has_exited(), (self.folder / "log").read_text()

    def stop(self):
        """The server's exit code after SIGTERM."""
        self.run("docker", "compose", "stop").check_returncode()
        return int((self.folder / "status").read_text())


@contextlib.contextmanager
def behind_caddy(club):
    """Only the upstream's address differs from the Caddyfile. Caddy signs its own certificate, and asks nobody."""
    folder, plain, port = club.folder, free_port(), free_port()
    site = deployed("Caddyfile", {"omba:6622": f"127.0.0.1:{club.port}"})
    (folder / "Caddyfile").write_text(_CADDY_ON_LOOPBACK.format(http=plain, https=port) + site)
    variables = {"OMBA_DOMAIN": NAME, "XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
    with subprocess.Popen([program("caddy"), "run"], cwd=folder, env=variables) as caddy:
        try:
            wait_until(lambda: any(folder.glob("caddy/certificates/local/*/*.json")))
            trust = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
            proxy = Proxied(f"https://{NAME}:{port}/", port, club.port, trust)
            wait_until(lambda: _answers(proxy))
            yield proxy, f"http://127.0.0.1:{plain}"
        finally:
            caddy.kill()


def _answers(proxy):
    with contextlib.suppress(httpx.TransportError), proxy.client() as http:
        return http.get("/")
