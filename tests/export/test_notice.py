import re
import tomllib
from pathlib import Path

from packaging.licenses import canonicalize_license_expression

from treeorder.bundle import find_bundles, read_manifest
from treeorder_export.notice import LICENCES, updated_files

ROOT = Path(__file__).parents[2]
NOTICE = (ROOT / "NOTICE").read_text(encoding="utf-8")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_the_credits_are_those_of_the_embedded_bundles():
    for path, content in updated_files(ROOT).items():
        assert path.read_text(encoding="utf-8") == content, "run python -m treeorder_export.notice"
    assert all(read_manifest(folder)["sources"] for folder in find_bundles().values())


def test_the_package_names_the_licences_that_the_notice_does():
    table = NOTICE.partition("\nThe licences\n\n")[2].partition("\n\n")[0]
    expression = canonicalize_license_expression(PROJECT["license"])
    assert expression.split(" AND ") == re.findall(r"^  (\S+)", table, re.MULTILINE)


def test_each_licence_text_is_shipped():
    shipped = {path for pattern in PROJECT["license-files"] for path in ROOT.glob(pattern)}
    texts = {ROOT / licence.terms for licence in LICENCES.values() if licence.terms.startswith("LICENSE")}
    assert shipped == texts | {ROOT / "NOTICE"}
