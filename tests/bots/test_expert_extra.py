"""numba is optional, loaded only when needed, and compiles once."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fortyfives_rules as ff

A_MATCH = """
import sys
import fortyfives_rules as ff
from fortyfives_rules.bots import hints

def play(level):
    game, player = ff.Game(ff.load(), seed=1, max_deals=1), ff.bot(level)
    while game.outcome is None:
        game.apply(player.choose(game.view(game.turn)))
    return " ".join(map(str, game.events))
"""
NO_NUMBA = "import sys; sys.modules.update(numba=None, numpy=None)"


def run(*code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", "\n".join(code)],
        capture_output=True,
        text=True,
        env=os.environ | environment,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_without_numba_the_rest_works_and_the_expert_says_how_to_install_it():
    said = run(
        NO_NUMBA,
        A_MATCH,
        "play('standard'); hints.warm_up(); assert not hints.needs_compiling()",
        "game = ff.Game(ff.load(), seed=1); assert hints.hint(game.view(game.turn)).reason",
        "try: ff.bot('expert')",
        "except ff.BotError as error: print(error)",
    )
    assert "pip install" in said


def test_numba_is_not_imported_until_the_expert_is_wanted():
    loaded = "print({'numba', 'numpy'} & set(sys.modules))"
    assert run(A_MATCH, "play('standard'); hints.needs_compiling()", loaded) == "set()"


def test_an_empty_cache_folder_means_a_wait(tmp_path):
    pytest.importorskip("numba")
    assert run(A_MATCH, "print(hints.needs_compiling())", NUMBA_CACHE_DIR=str(tmp_path)) == "True"


def test_new_weights_mean_compiling_again(tmp_path):
    pytest.importorskip("numba")
    ff.bot("expert")
    copy = shutil.copytree(Path(ff.__file__).parent, tmp_path / "fortyfives_rules")
    asking = f"import sys; sys.path.insert(0, {str(tmp_path)!r})", A_MATCH
    assert run(*asking, "print(hints.needs_compiling())") == "False"
    weights = copy / "bots" / "expert" / "kernel" / "weights.txt"
    first, rest = weights.read_text().split(" ", 1)
    weights.write_text(f"{int(first) + 1} {rest}")
    assert run(*asking, "print(hints.needs_compiling())") == "True"


def test_a_second_run_compiles_nothing_and_plays_the_same():
    pytest.importorskip("numba")
    first = run(A_MATCH, "hints.warm_up(); print(play('expert'))")
    second = run(
        A_MATCH,
        "assert not hints.needs_compiling()",
        "print(play('expert'))",
        "from fortyfives_rules.bots.expert import kernel",
        "parts = kernel.sample, kernel.fill_hands, kernel.play_out, kernel.solve",
        "hints.warm_up()",
        "assert not any(part.stats.cache_misses for part in parts)",
        "assert all(len(part.signatures) == 1 for part in parts)",
    )
    assert second == first


@pytest.mark.parametrize(
    "error",
    [
        "ImportError('Numba needs NumPy 2.3 or less')",
        "OSError('Could not load libllvmlite.so')",
        "AttributeError('numpy has no attribute trapz')",
    ],
)
def test_a_numba_that_will_not_import_leaves_hints_to_standard(tmp_path, error):
    pytest.importorskip("numpy")
    (tmp_path / "numba.py").write_text(f"raise {error}")
    said = run(
        f"import sys; sys.path.insert(0, {str(tmp_path)!r})",
        A_MATCH,
        "print(hints.warm_up())",
        "assert hints.warm_up() is None and not hints.needs_compiling()",
        "game = ff.Game(ff.load(), seed=1); view = game.view(game.turn)",
        "assert hints.hint(view) == hints.rough_hint(view, ff.bot('standard').choose(view))",
        "try: ff.bot('expert')",
        "except ff.BotError as error: print(error)",
    )
    news, refusal = said.splitlines()
    assert news == f"Hints come from the standard bot, because {refusal}"
    assert error.split("'")[1] in refusal
    assert "pip install --force-reinstall" in refusal


def test_a_cache_that_cannot_be_written_is_named_as_the_cause():
    pytest.importorskip("numba")
    said = run(
        A_MATCH,
        "from fortyfives_rules.bots.expert import kernel",
        "def full(): raise OSError(28, 'No space left on device')",
        "kernel.compile_all = full",
        "print(hints.warm_up())",
    )
    assert "No space left on device" in said
    assert "NUMBA_CACHE_DIR" in said


def test_a_truncated_cache_is_rebuilt_for_good(tmp_path):
    pytest.importorskip("numba")
    cache = {"NUMBA_CACHE_DIR": str(tmp_path)}
    report = "print(hints.needs_compiling(), hints.warm_up()); print(play('expert'))"
    news, played = run(A_MATCH, report, **cache).splitlines()
    assert news == "True None"
    # `_reach` is loaded only while `solve` compiles, and `sample` has loaded before either.
    for pattern in ("*.solve_*.nbc", "*._reach_*.nbi"):
        (file,) = tmp_path.rglob(pattern)
        file.write_bytes(file.read_bytes()[:40].rstrip(b"."))
    rebuilt = "True The expert's cache was damaged, and has been rebuilt."
    assert run(A_MATCH, report, **cache).splitlines() == [rebuilt, played]
    loaded = "assert not any(each.stats.cache_misses for each in bits.CACHED)"
    kernel = "from fortyfives_rules.bots.expert.kernel import bits"
    assert run(A_MATCH, report, kernel, loaded, **cache).splitlines() == ["False None", played]
