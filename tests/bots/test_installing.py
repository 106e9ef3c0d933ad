import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
# A pip that fails when its arguments have the refused word in them.
PIP = """#!/bin/sh
case "$*" in *{refused}*) echo "no wheel" >&2; exit 1;; esac
echo "$*" >> asked
"""


@pytest.mark.parametrize(
    ("system", "machine", "python", "allowed"),
    [
        ("darwin", "x86_64", "3.13", ["0.62.1"]),
        ("darwin", "x86_64", "3.14", None),
        ("darwin", "arm64", "3.14", ["0.62.1", "0.63.0"]),
        ("linux", "x86_64", "3.14", ["0.62.1", "0.63.0"]),
        ("win32", "AMD64", "3.11", ["0.62.1", "0.63.0"]),
    ],
)
def test_an_intel_mac_is_asked_only_for_a_numba_that_has_its_wheel(
    system, machine, python, allowed
):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    needs = [it for it in needed_by("expert") if it.name == "numba" and it.marker.evaluate(where)]
    found = [list(need.specifier.filter(["0.62.1", "0.63.0"])) for need in needs]
    assert found == ([allowed] if allowed else [])


def needed_by(*extras):
    return [Requirement(it) for extra in extras for it in PROJECT["optional-dependencies"][extra]]


def test_the_readme_installs_nothing_that_some_system_lacks():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    extras = ",".join(re.findall(r'install "\.\[(.+?)\]"', readme)).split(",")
    assert "web" in extras
    assert not {"numba", "playwright"} & {need.name for need in needed_by(*extras, "test")}


def test_typer_is_new_enough_to_print_a_default_without_a_backslash():
    [typer] = [it for it in map(Requirement, PROJECT["dependencies"]) if it.name == "typer"]
    assert list(typer.specifier.filter(["0.16.0", "0.21.0", "0.21.1"])) == ["0.21.1"]


def install(folder, refused, python="true"):
    """Follow the Makefile's recipe, in a .venv whose pip is a stand-in."""
    if not shutil.which("sh"):
        pytest.skip("the recipe needs a shell")
    recipe = re.search(
        r"^\.venv/installed:.*\n((?:\t.*\n)+)", (ROOT / "Makefile").read_text(), re.M
    )
    script = recipe[1].replace("\t@", "").replace("$@", ".venv/installed")
    script = script.replace("$(PYTHON)", python).replace("$(BIN)", ".venv")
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


def test_playing_needs_none_of_the_tools_for_testing(tmp_path):
    assert install(tmp_path, refused="test") == (True, False)


def test_too_old_a_python_is_refused_before_anything_is_installed(tmp_path):
    old = tmp_path / "python3.9"
    old.write_text('#!/bin/sh\ntest "$1" != -c')  # It fails the check, and would do the rest.
    old.chmod(0o755)
    assert install(tmp_path, refused="nothing", python=str(old)) == (False, False)
    assert not (tmp_path / "asked").exists()
