import io
import json
import sys
from typing import NamedTuple

import platformdirs
import pytest
from hypothesis import HealthCheck, settings

from fortyfives_rules.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Keep every test, and every program a test starts, out of the real user's folders."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    for kind in ("config", "data"):
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(folder / kind))
        monkeypatch.setattr(
            platformdirs, f"user_{kind}_path", lambda name, kind=kind, **_: folder / kind / name
        )
    for name in ("ACCESSIBLE", "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return folder


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def words(self):
        """All that was printed, unwrapped."""
        return " ".join(f"{self.out} {self.err}".split())


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command in this process, in an empty folder, with these lines as its input."""
    monkeypatch.chdir(tmp_path)

    def run(*args, typing=()):
        monkeypatch.setattr(sys, "argv", ["fortyfives", *map(str, args)])
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typing)))
        with pytest.raises(SystemExit) as stop:
            main()
        return Ran(stop.value.code, *capsys.readouterr())

    return run
