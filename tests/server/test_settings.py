from dataclasses import fields
from pathlib import Path

import pytest

from treeorder.cli.serve import serve
from treeorder.server.settings import Settings, flag, parse_settings


def test_flags_outrank_variables_which_outrank_defaults():
    environ = {"TREEORDER_PORT": "not read", "TREEORDER_QUEUE_SIZE": "7", "TREEORDER_API_KEY": ""}
    settings = parse_settings(["--port", "9"], environ)
    assert (settings.port, settings.queue_size, settings.host, settings.api_key) == (9, 7, "127.0.0.1", None)


def test_the_port_variable_that_kubernetes_sets_is_not_ours():
    assert parse_settings([], {"TREEORDER_PORT": "tcp://10.0.0.1:80"}).port == 8000


def test_the_default_time_limit_stays_within_the_longest():
    assert parse_settings(["--max-time-limit-ms", "20"], {}).default_time_limit_ms == 20


@pytest.mark.parametrize(
    "argv",
    [
        ["--workers", "0"],
        ["--port", "70000"],
        ["--queue-size", "many"],
        ["--log-level", "loud"],
        ["--models", "/no/such/folder"],
        ["--lexicon", "/no/such/file"],
        ["--api-key", ""],
        ["--colour"],
    ],
)
def test_a_bad_flag_is_named(argv, capsys):
    assert serve(argv) == 2
    assert argv[0] in capsys.readouterr().err.splitlines()[-1]


def test_a_bad_variable_is_named(monkeypatch, capsys):
    monkeypatch.setenv("TREEORDER_WORKERS", "-1")
    assert serve([]) == 2
    assert "TREEORDER_WORKERS: expected a whole number from 1 to 256" in capsys.readouterr().err


def test_the_manual_has_every_setting_with_its_default():
    manual = (Path(__file__).parents[2] / "docs/running.md").read_text()
    for setting in fields(Settings):
        default = (
            "" if setting.default is None or setting.name in ("workers", "watch") else f"`{setting.default}`"
        )
        assert f"| `{flag(setting.name)}` | {default}" in manual
