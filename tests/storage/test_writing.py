"""No command writes over a person's file, and one that fails leaves nothing behind."""

import errno
import os
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import pytest
from internals import FileStore

import fortyfives_rules as ff
from fortyfives_rules.cli.output import as_typed
from fortyfives_rules.storage import files, store
from fortyfives_rules.storage.store import ChangedError, InUseError, Lock

NIGHT = ("tournament", "new", "night.toml", "--entrants", "teams.txt", "--format", "round-robin")
OUTPUTS = {
    "sheet.md": ("show", "pei", "-o"),
    "sheet.txt": ("show", "pei", "-o"),
    "sheet.html": ("show", "pei", "-o"),
    "review.html": ("review", "match.toml", "-o"),
    "pages.html": ("tournament", "print", "night.toml", "-o"),
    "places.csv": ("tournament", "standings", "night.toml", "--csv"),
}
each_output = pytest.mark.parametrize("name", OUTPUTS)


@pytest.fixture
def evening(run):
    pytest.importorskip("numba")  # For the review.
    Path("teams.txt").write_text("Aces\nBowers\nJinks\nKiddies\n")
    assert run(*NIGHT).status == 0
    ff.save_match(ff.Game(ff.load("pei"), seed=1), "match.toml")


def full(_):
    raise OSError(errno.ENOSPC, "No space left on device")


def folder():
    return {path.as_posix(): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@each_output
def test_a_persons_file_is_replaced_only_by_force_and_then_kept(run, evening, name):
    Path(name).write_text("My notes\n")
    before = folder()
    refused = run(*OUTPUTS[name], name)
    assert refused.status == 2 and "--force" in refused.words and folder() == before

    for copy in (f"{name}.bak", f"{name}.2.bak"):
        Path(name).write_text(f"Notes for {copy}\n")
        forced = run(*OUTPUTS[name], name, "--force")
        assert forced.status == 0 and copy in forced.words and "Notes" not in Path(name).read_text()
    assert Path(f"{name}.bak").read_text() == f"Notes for {name}.bak\n"
    assert Path(f"{name}.2.bak").read_text() == f"Notes for {name}.2.bak\n"


@each_output
def test_an_output_that_was_added_to_is_kept(run, evening, name):
    run(*OUTPUTS[name], name)
    Path(name).write_bytes(added_to := Path(name).read_bytes() + b"Bring biscuits\n")
    assert f"{name}.bak" in run(*OUTPUTS[name], name).words
    assert Path(f"{name}.bak").read_bytes() == added_to


@pytest.mark.parametrize("name", ["sheet.md", "sheet.txt", "sheet.html", "sheet"])
def test_an_earlier_output_is_replaced_with_no_copy(run, name):
    run("show", "pei", "-o", name)
    assert run("show", "nova-scotia", "-o", name).status == 0
    assert list(folder()) == [name] and "Nova Scotia" in Path(name).read_text("utf-8")


def test_an_output_from_another_computer_is_known_by_its_content(run):
    Path("sheet.md").write_text(run("show", "pei", "--format", "markdown").out, "utf-8")
    assert run("show", "nova-scotia", "-o", "sheet.md").status == 0


@pytest.mark.parametrize("first", ["sheet.html", "review.html", "pages.html"])
@pytest.mark.parametrize("second", ["sheet.html", "review.html", "pages.html"])
def test_an_output_replaces_only_its_own_kind(run, evening, first, second):
    run(*OUTPUTS[first], "page.html")
    assert run(*OUTPUTS[second], "page.html").status == (0 if first == second else 2)


def test_rules_that_show_wrote_are_somebodys_game(run):
    run("show", "pei", "-o", "ours.toml")
    assert run("show", "nova-scotia", "-o", "ours.toml").status == 2
    assert ff.load("ours.toml").name == "PEI"


@pytest.mark.parametrize(
    "command",
    [
        *((*command, "kept.toml", "--force") for command in OUTPUTS.values()),
        ("new", "kept.toml", "--extends", "pei", "--force"),
        ("tournament", "result", "kept.toml", 1, 1, 120, 45),
    ],
)
def test_a_read_only_file_is_left(run, evening, command):
    Path("kept.toml").write_bytes(Path("night.toml").read_bytes())
    Path("kept.toml").chmod(0o444)
    before = folder()
    refused = run(*command)
    assert refused.status != 0 and "read-only" in refused.words and folder() == before


@pytest.mark.parametrize(
    "command",
    [
        *((*command, "new.txt") for command in OUTPUTS.values()),
        ("show", "pei", "-o", "teams.txt", "--force"),
        ("new", "deep/er/ours.toml", "--extends", "pei"),
        ("new", "match.toml", "--extends", "pei", "--force"),
        tuple(word.replace("night", "other") for word in NIGHT),
        ("tournament", "result", "night.toml", 1, 1, 120, 45),
    ],
)
def test_a_full_disk_leaves_nothing_behind(run, evening, monkeypatch, command):
    before = folder()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        refused = run(*command)
    assert refused.status != 0 and "no space left" in refused.words and folder() == before
    assert run(*command).status == 0


def test_a_match_that_could_never_be_saved_leaves_no_folder(run, monkeypatch):
    monkeypatch.setattr(os, "fsync", full)
    assert "no space left" in run("play", "--save", "club/m.toml", typing=["quit"]).words
    assert folder() == {}


def test_comments_in_a_tournament_outlast_its_results(run, evening):
    text = Path("night.toml").read_text().replace('"Aces",\n', '"Aces",  # Paid\n', 1)
    Path("night.toml").write_bytes(f"# Hall key: ask Ann\n{text}# Raffle at 9\n".encode("utf-16"))
    for table in (1, 2):
        assert run("tournament", "result", "night.toml", 1, table, 120, 45).status == 0
    text = Path("night.toml").read_text()
    assert '  "Aces",  # Paid\n' in text and text.count("scores = [120, 45]") == 2
    assert text.count("# Hall key: ask Ann\n") == 1 and text.endswith("# Raffle at 9\n")
    assert sorted(folder()) == ["match.toml", "night.toml", "teams.txt"]


def test_save_match_replaces_only_a_match(run):
    game = ff.Game(ff.load("pei"), seed=1)
    Path("ours.toml").write_text('extends = "pei"\n')
    with pytest.raises(ff.RecordError, match="force=True"):
        ff.save_match(game, "ours.toml")
    ff.save_match(game, "ours.toml", force=True)
    ff.save_match(ff.Game(ff.load("pei"), seed=2), "ours.toml")
    assert sorted(folder()) == ["ours.toml", "ours.toml.bak"]
    assert Path("ours.toml.bak").read_text() == 'extends = "pei"\n'
    Path("ours.toml").write_text(noted := Path("ours.toml").read_text() + "# What a night\n")
    ff.save_match(game, "ours.toml")
    assert Path("ours.toml.2.bak").read_text() == noted


def test_a_stored_file_is_saved_only_while_nobody_else_has_written_it(tmp_path):
    file = FileStore(tmp_path / "pad.toml")
    file.save("one")
    file.save("two")
    file.path.write_text("owt")
    with pytest.raises(ChangedError):
        file.save("three")
    assert file.load() == "owt"
    file.save("three")
    with pytest.raises(ChangedError):
        FileStore(file.path).save("four")
    file.path.unlink()
    file.save("five")
    assert file.path.read_text() == "five"


def test_an_edit_that_is_made_while_a_file_is_being_loaded_is_not_saved_over(tmp_path, monkeypatch):
    file, read_text = FileStore(tmp_path / "pad.toml"), store.read_text
    file.path.write_text("one")

    def read_and_be_overtaken(path, limit):
        text = read_text(path, limit)
        path.write_text("theirs")
        return text

    monkeypatch.setattr(store, "read_text", read_and_be_overtaken)
    assert file.load() == "one"
    with pytest.raises(ChangedError):
        file.save("ours")
    assert file.path.read_text() == "theirs"


def test_a_lock_is_released_from_any_thread(tmp_path):
    lock = Lock(tmp_path / "m.toml", wait=0)
    with pytest.raises(InUseError):
        Lock(tmp_path / "m.toml", wait=0)
    thread = threading.Thread(target=lock.release)
    thread.start()
    thread.join()
    Lock(tmp_path / "m.toml", wait=0).release()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("refusals", "saved"), [(3, "new"), (4, "old")])
def test_saving_waits_for_a_scanner_to_let_go(tmp_path, monkeypatch, refusals, saved):
    (path := tmp_path / "m.toml").write_text("old")
    failures, replace = [PermissionError(errno.EACCES, "In use")] * refusals, Path.replace

    def as_on_windows(draft, target):
        if failures:
            raise failures.pop()
        return replace(draft, target)

    monkeypatch.setattr(files, "_RETRY_AFTER", (0, 0, 0))
    monkeypatch.setattr(Path, "replace", as_on_windows)
    with suppress(PermissionError):
        files.replace_file(path, "new")
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == saved


def test_a_file_that_stays_open_in_another_program_is_said_to_be(run, tmp_path, monkeypatch):
    def denied(draft, target):
        raise PermissionError(errno.EACCES, "Access is denied")

    run("show", "pei", "-o", "sheet.md")
    monkeypatch.setattr(files, "_RETRY_AFTER", (0,))
    monkeypatch.setattr(Path, "replace", denied)
    assert "another program may have it open" in run("show", "nova-scotia", "-o", "sheet.md").err


@pytest.mark.skipif(os.name != "posix", reason="asks a Unix shell")
@pytest.mark.parametrize(
    "name",
    ["a b.toml", "Pat's.toml", "$5 night.toml", "a&b(1).toml", '"x"!.toml', "~a", "é*", "-r"],
)
def test_a_name_in_a_suggested_command_reaches_the_program_whole(name):
    shell = subprocess.run(["sh", "-c", f"printf %s {as_typed(name)}"], capture_output=True)
    received = os.fsdecode(shell.stdout)
    assert Path(received) == Path(name) and not received.startswith("-")
