"""What Compose itself makes of compose.yaml."""

import json
import os
import subprocess

from tests.support.programs import ROOT, program

WITH_POSTGRES = "compose.yaml:deploy/compose.postgres.yaml"


def config(**variables):
    command = [program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True, check=False)


def project(**variables):
    result = config(**variables)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)
