"""Rules files written into the current folder, which each test here gets to itself."""

from pathlib import Path

import pytest

import fortyfives_rules as ff


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(content, name="ours.toml"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return str(path)


JARGON = ("pydantic", "Traceback", "Error", "Input should", "expected", "scalar", "token", "None")


def only_diagnostic(ruleset, overrides=None):
    [diagnostic] = ff.validate(ruleset, overrides)
    assert diagnostic.fix
    assert not [word for word in JARGON if word in diagnostic.message]
    return diagnostic
