"""A fresh clone works, on Windows' settings too, and after a false start."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# Stands in for Python: `-c` checks its version, and `-m venv` copies it, unless a copy is there already.
PYTHON = """#!/bin/sh
for folder; do :; done
case "$1 $2" in
  "-m venv")
    [ "$3" = --clear ] && rm -rf "$folder"
    mkdir -p "$folder/bin"
    [ -e "$folder/bin/python" ] || cp "$0" "$folder/bin/python"
    printf '#!/bin/sh\\necho ran "$@"\\n' > "$folder/bin/treeorder"
    chmod +x "$folder/bin/treeorder" ;;
  *) exit {status} ;;
esac
"""


def test_autocrlf_changes_no_file(tmp_path):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("this is not a clone")
    files = ["run", ".ci/run", "tests/promises/release-1.0.0/de/seen_lemmas.txt"]
    for setting in ("true", "false"):
        command = [
            "git",
            "-c",
            f"core.autocrlf={setting}",
            "checkout-index",
            f"--prefix={tmp_path}/{setting}/",
        ]
        subprocess.run([*command, *files], cwd=ROOT, check=True)
    for file in files:
        assert (tmp_path / "true" / file).read_bytes() == (tmp_path / "false" / file).read_bytes()


def test_run_recovers_from_too_old_a_python(tmp_path):
    for file in ("run", "pyproject.toml"):
        shutil.copy(ROOT / file, tmp_path)
    for name, status in (("old", 1), ("new", 0)):
        (tmp_path / name).write_text(PYTHON.replace("{status}", str(status)))
        (tmp_path / name).chmod(0o755)

    def run(python):
        environment = os.environ | {"PYTHON": str(tmp_path / python)}
        return subprocess.run([tmp_path / "run", "serve"], env=environment, capture_output=True, text=True)

    assert "needs Python 3.11 or later" in run("old").stderr
    subprocess.run([tmp_path / "old", "-m", "venv", tmp_path / ".venv"], check=True)
    assert run("new").stdout == "ran serve\n"
