import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
# A pip that fails when its arguments have the refused word in them.
PIP = """#!/bin/sh
case "$*" in *{refused}*) echo "no wheel" >&2; exit 1;; esac
echo "$*" >> asked
"""


@pytest.mark.parametrize(
    ("system", "machine", "newest"),
    [
        ("darwin", "x86_64", "0.62.1"),
        ("darwin", "arm64", "0.63.0"),
        ("linux", "x86_64", "0.63.0"),
        ("win32", "AMD64", "0.63.0"),
    ],
)
def test_only_an_intel_mac_is_held_to_the_last_numba_with_its_wheel(system, machine, newest):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    versions, where = ["0.62.1", "0.63.0"], {"sys_platform": system, "platform_machine": machine}
    for need in map(Requirement, project["optional-dependencies"]["expert"]):
        if need.name == "numba" and (need.marker is None or need.marker.evaluate(where)):
            versions = list(need.specifier.filter(versions))
    assert versions[-1] == newest


def install(folder, refused):
    """Follow the Makefile's recipe, in a .venv whose pip is a stand-in."""
    if not shutil.which("sh"):
        pytest.skip("the recipe needs a shell")
    recipe = re.search(
        r"^\.venv/installed:.*\n((?:\t.*\n)+)", (ROOT / "Makefile").read_text(), re.M
    )
    script = recipe[1].replace("\t@", "").replace("$@", ".venv/installed")
    script = script.replace("$(PYTHON)", "true").replace("$(BIN)", ".venv")
    pip = folder / ".venv" / "pip"
    pip.parent.mkdir()
    pip.write_text(PIP.format(refused=refused))
    pip.chmod(0o755)
    said = subprocess.run(["sh", "-ec", script], cwd=folder, capture_output=True, text=True).stdout
    return (folder / ".venv" / "installed").exists(), "without the expert" in said


def test_the_expert_is_installed_from_wheels(tmp_path):
    assert install(tmp_path, refused="nothing") == (True, False)
    assert re.search(
        r"--only-binary numba,llvmlite,numpy .*expert", (tmp_path / "asked").read_text()
    )


def test_with_no_wheel_for_the_expert_the_rest_is_installed_and_it_says_so(tmp_path):
    assert install(tmp_path, refused="expert") == (True, True)
    assert "no wheel" in (tmp_path / ".venv" / "expert.log").read_text()


def test_a_failure_to_install_the_game_itself_is_not_passed_over(tmp_path):
    assert install(tmp_path, refused="editable") == (False, False)
