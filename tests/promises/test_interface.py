"""Every route, field, flag, metric and public name that a release added is still there."""

import runpy
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
FROZEN = {
    line for path in HERE.glob("release-*/interface.txt") for line in path.read_text("utf-8").splitlines()
}
interface = runpy.run_path(str(HERE / "interface.py"))
Server = runpy.run_path(str(HERE.parent / "server/conftest.py"))["Server"]


def lost(kinds, lines):
    promised = {line for line in FROZEN if line.startswith(kinds)}
    assert promised
    return sorted(promised - set(lines))


def test_routes_and_metrics(tmp_path):
    server = Server(tmp_path, ())
    try:
        assert lost(("route", "metric"), interface["http_lines"](server.wait_ready().port)) == []
    finally:
        server.stop()


def test_commands():
    assert lost("command", interface["command_lines"]()) == []


def test_python():
    assert lost(("python", "status"), interface["python_lines"]()) == []


@pytest.mark.parametrize(
    ("module", "flag"),
    [("baselines", "--runs"), ("diagnosis", "--plot"), ("words.compare_guessers", "--steps")],
)
def test_research_commands(module, flag, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", [module, "--help"])
    with pytest.raises(SystemExit):
        runpy.run_module(f"treeorder_export.{module}", run_name="__main__")
    assert flag in capsys.readouterr().out
