"""The image, the Caddyfile and deploy/club.sh. `make test-image` runs these, and the usual tests leave them out."""

import contextlib
import shutil

import pytest

from omba import Record
from tests.support.compose import WITH_POSTGRES, project
from tests.support.image import Club, behind_caddy, buildah
from tests.support.nginx import NAME
from tests.support.playing import HERE, MASTER, OPEN, Visitor, client, heard
from tests.support.programs import ROOT
from tests.support.serving import wait_until

SCRIPT = "clone/deploy/club.sh"


@pytest.fixture(scope="module")
def container():
    name = buildah("from", "--pull-never", "localhost/omba")
    buildah("config", "--volume", "/data-", name)  # Buildah's own volume would hide each test's.
    yield name
    buildah("rm", name)


@pytest.fixture
def start(container, tmp_path):
    """Starts the server with the variables that Compose would give it, beside a clone that has club.sh."""

    def start(files="compose.yaml", **changes):
        variables = project(OMBA_DOMAIN=NAME, COMPOSE_FILE=files)["services"]["omba"]["environment"]
        club = Club(container, tmp_path, variables | changes)
        shutil.copytree(ROOT / "deploy", tmp_path / "origin/deploy")
        git(club, "-C", "origin", "init")
        git(club, "-C", "origin", "add", ".")
        git(club, "-C", "origin", "commit", "-m", "First")
        git(club, "clone", "origin", "clone")
        closing.callback(club.run, "docker", "compose", "stop")
        club.up()
        return club, closing.enter_context(client(f"http://127.0.0.1:{club.port}"))

    with contextlib.ExitStack() as closing:
        yield start


def git(club, *arguments):
    identity = ["-c", "user.name=Omba", "-c", "user.email=omba@example.invalid", "-c", "commit.gpgsign=false"]
    return succeed(club, "git", *identity, *arguments)


def succeed(club, *command):
    result = club.run(*command)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def backups(club):
    return sorted((club.folder / "clone/backups").iterdir())


def test_a_guest_plays_through_caddy_across_a_restart(start):
    club, _ = start()
    with behind_caddy(club) as (proxy, _), proxy.client() as http:
        assert 'name="omba-server" content="./"' in http.get("/").text
        assert http.get("/sw.js").status_code == 200
        assert http.get("/api/page/invite").json()["urls"] == [f"https://{NAME}/"]
        host = Visitor.host(http, HERE, OPEN)
        with proxy.watch(host.table["id"]) as live:
            assert heard(live) == host.table
            guest = host.invite("Ben")
            assert heard(live) == guest.table
            rolled = host.step()
            assert heard(live) == rolled
            assert club.stop() == 0
        assert not club.is_healthy()
        club.up()
        assert (guest.look()["version"], guest.table["roll"]) == (rolled["version"], rolled["roll"])
        with proxy.watch(host.table["id"]) as live:
            while (table := heard(live))["status"] != "finished":
                player = host if table["turn"] == "S" else guest
                player.table = table
                player.step()
        assert Record.parse(guest.record()).winner == table["winner"]
        against_master = Visitor.host(http, MASTER, HERE, first="S")
        wait_until(lambda: against_master.look()["turn"] != "S", seconds=180, every=0.5)  # The engine compiles first.
        assert against_master.play_out()["winner"]
    assert club.stop() == 0
    assert "Traceback" not in (club.folder / "log").read_text()


def test_caddy_gives_each_client_its_own_rate_and_explains_a_wrong_name(start):
    club, _ = start(OMBA_TABLE_RATE="1/hour", OMBA_WARM_UP="false")
    with behind_caddy(club) as (proxy, plain_url), client(plain_url) as plain:
        for address in ("127.0.0.2", "127.0.0.3"):
            with proxy.client(address) as http:
                claims = [{}, {"X-Forwarded-For": "192.0.2.1"}]
                answers = [http.post("/api/tables", json={"seats": [HERE, HERE]}, headers=each) for each in claims]
                assert [answer.status_code for answer in answers] == [201, 429]
        assert plain.get("/", headers={"Host": NAME}).headers["location"].startswith(f"https://{NAME}")
        assert "set OMBA_DOMAIN" in plain.get("/").text


def test_the_image_runs_as_a_user_and_has_no_build_tools(container, tmp_path):
    club = Club(container, tmp_path, {})
    assert club.inside("id -un").stdout == "omba\n"
    assert club.inside("which omba cc gcc make node npm zig git").stdout == "/opt/omba/bin/omba\n"
    assert club.inside("ls -d /source /opt/omba/bin/pip*").stdout == ""
    assert club.inside("touch /opt/omba/bin/omba").returncode
    assert (list(club.image["ExposedPorts"]), "OMBA_PORT=6622" in club.image["Env"]) == (["6622/tcp"], True)


def test_restoring_under_a_running_server_loses_nothing_and_failures_change_nothing(start):
    club, http = start(OMBA_WARM_UP="false")

    def kept():
        club.up()
        return [http.get(visitor.path).status_code == 200 for visitor in (early, late)]

    early = Visitor.host(http)
    succeed(club, SCRIPT, "backup")
    [first] = backups(club)
    late = Visitor.host(http)

    for content, cause in [(b"", "never been used"), (first.read_bytes()[:10_000], "damaged")]:
        (club.folder / "bad.db").write_bytes(content)
        refused = club.run(SCRIPT, "restore", "bad.db")
        assert (refused.returncode, cause in refused.stderr) == (2, True), refused.stderr
    assert (club.folder / "commands").read_text().split() == ["up"]

    succeed(club, SCRIPT, "restore", first)
    assert kept() == [True, False]
    [_, replaced] = backups(club)

    club.stop()
    (club.volume / "omba.db").write_bytes(b"damaged" * 1000)
    before = {file: file.read_bytes() for file in backups(club)}
    assert club.run(SCRIPT, "backup").returncode == 2
    assert {file: file.read_bytes() for file in backups(club)} == before
    succeed(club, SCRIPT, "restore", replaced)
    assert kept() == [True, True]
    assert [file.read_bytes() for file in club.volume.glob("replaced-*/omba.db")] == [b"damaged" * 1000]


def test_workers_on_postgres_are_backed_up_by_an_upgrade_and_restored(start, postgres):
    club, http = start(WITH_POSTGRES, OMBA_DATABASE=postgres.new_database(), OMBA_WARM_UP="false")
    table = Visitor.host(http).table
    git(club, "-C", "origin", "commit", "--allow-empty", "-m", "Second")
    succeed(club, SCRIPT, "upgrade")
    assert git(club, "-C", "clone", "log", "-1", "--format=%s") == "Second\n"
    assert (club.folder / "commands").read_text().split() == ["up", "pull", "build", "up"]
    [file] = backups(club)
    assert table["id"].encode() in file.read_bytes()

    late = Visitor.host(http)
    succeed(club, SCRIPT, "restore", file)
    club.up()
    assert [http.get(path).status_code for path in (f"/api/tables/{table['id']}", late.path)] == [200, 404]
    [_, replaced] = backups(club)
    assert late.table["id"].encode() in replaced.read_bytes()
