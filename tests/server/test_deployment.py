"""The files under docker/ and the manual must keep up with the code."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from treeorder.server.settings import Settings

ROOT = Path(__file__).parents[2]


def test_the_lock_meets_pyproject_and_has_no_torch():
    locked = dict(re.findall(r"^([\w.-]+)==(\S+)", (ROOT / "docker/requirements.txt").read_text(), re.M))
    for text in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        needed = Requirement(text)
        version = locked.get(canonicalize_name(needed.name))
        assert version and version in needed.specifier, f"{text} is not locked: run docker/lock.sh"
    assert "torch" not in locked


@pytest.mark.parametrize(
    "file", ["docker/prometheus/alerts.yml", "docker/grafana/treeorder.json", "docs/running.md"]
)
def test_only_real_metrics_are_named(server, dogs, file):
    server.post("/linearize", dogs)
    served = set(re.findall(r"treeorder_\w+", server.get("/metrics").body.decode()))
    named = set(re.findall(r"treeorder_\w+", (ROOT / file).read_text()))
    assert named
    assert named <= served


def test_nginx_passes_every_body_that_the_server_takes():
    (megabytes,) = re.findall(r"client_max_body_size (\d+)m;", (ROOT / "docker/nginx.conf").read_text())
    assert int(megabytes) * 2**20 > max(Settings().max_body_bytes, Settings().max_rasa_body_bytes)


def test_the_down_alert_knows_the_pods_of_the_manifest():
    deployment = yaml.safe_load((ROOT / "docker/kubernetes/deployment.yaml").read_text())
    ((label, value),) = deployment["spec"]["template"]["metadata"]["labels"].items()
    assert f'up{{{label}="{value}"}} == 0' in (ROOT / "docker/prometheus/alerts.yml").read_text()


@pytest.mark.skipif(not shutil.which("promtool"), reason="needs promtool")
def test_the_alerts_fire_when_they_should():
    subprocess.run(["promtool", "test", "rules", ROOT / "docker/prometheus/alerts.test.yml"], check=True)


def test_the_health_check_follows_the_port_variable(server, monkeypatch):
    monkeypatch.setenv("TREEORDER_PORT", str(server.port))
    assert subprocess.run([sys.executable, "-m", "treeorder.server.healthcheck"]).returncode == 0
