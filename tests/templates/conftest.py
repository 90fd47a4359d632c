import itertools
import json

import pytest

from treeorder import Realizer, Templates


@pytest.fixture(scope="session")
def english():
    return Realizer.load("en")


@pytest.fixture
def load(tmp_path, english):
    """Templates from the text or the bytes of a file."""
    numbers = itertools.count()

    def load(content, **options):
        path = tmp_path / f"{next(numbers)}.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Templates.load(path, [english], **options)

    return load


@pytest.fixture
def fill(load):
    """The result of one template, given as a string or a list of variants."""

    def fill(template, slots=None, **request):
        return load(f"t: {json.dumps(template)}").realize("t", {"slots": slots, **request})

    return fill


@pytest.fixture
def domain(tmp_path, english):
    """Templates from the `responses` of a Rasa domain."""

    def domain(responses, **options):
        path = tmp_path / "domain.yml"
        path.write_text(json.dumps({"responses": responses}) if isinstance(responses, dict) else responses)
        return Templates.load(realizers=[english], rasa_domain=path, **options)

    return domain
