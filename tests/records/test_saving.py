import os
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from internals import SaveFile, autosave, matches_folder, play_match, unfinished_matches

import fortyfives_rules as ff
from fortyfives_rules.storage.files import clear_drafts, replace_file

posix = pytest.mark.skipif(os.name != "posix", reason="needs Unix's permissions and locks")
DRAFT = ".fortyfives-0123456789abcdef.tmp"
KILLED_WHILE_SAVING = """
import os, sys
from pathlib import Path
from fortyfives_rules.records import autosave
autosave.matches_folder = lambda: Path(sys.argv[1])
file = autosave.SaveFile(Path(sys.argv[2]), new=True)
file.remember()
file.save("good")
os.fsync = lambda _: os._exit(9)
file.save("newer")
"""


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def begin_another(folder):
    SaveFile(folder / "another.toml", new=True).close()


@pytest.fixture
def finished():
    path = matches_folder() / "over.toml"
    path.parent.mkdir(parents=True)
    ff.save_match(play_match(ff.load("nova-scotia"), ["random"] * 4, 1, 1000), path)
    return path


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_saving_keeps_the_permissions(tmp_path, mode):
    path = tmp_path / "m.toml"
    path.write_text("old")
    path.chmod(mode)
    replace_file(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root gives files away")
def test_saving_keeps_the_owner_and_group(tmp_path):
    path = tmp_path / "m.toml"
    path.touch()
    os.chown(path, 1234, 5678)
    replace_file(path, "new")
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 5678)


@posix
@pytest.mark.parametrize("named", [True, False])
def test_the_next_match_clears_up_after_a_kill(tmp_path, named):
    folder = tmp_path / "mine" if named else matches_folder()
    command = [sys.executable, "-c", KILLED_WHILE_SAVING, matches_folder(), folder / "m.toml"]
    assert subprocess.run(command, check=False).returncode == 9
    assert len(names(folder)) == 3  # The match, its lock and a draft.
    begin_another(tmp_path)
    assert names(folder) == ["m.toml"] and (folder / "m.toml").read_text() == "good"


@pytest.mark.parametrize("step", ["os.fsync", "pathlib.Path.replace"])
def test_a_draft_being_written_is_left(tmp_path, monkeypatch, step):
    def tidy_first(*args):
        clear_drafts(tmp_path)
        return os.replace(*args) if len(args) == 2 else None  # noqa: PTH105

    monkeypatch.setattr(step, tidy_first)
    replace_file(tmp_path / "m.toml", "new")
    assert (tmp_path / "m.toml").read_text() == "new"


def test_an_empty_draft_is_left_until_it_is_old(tmp_path):
    (tmp_path / DRAFT).touch()
    clear_drafts(tmp_path)
    assert names(tmp_path) == [DRAFT]
    os.utime(tmp_path / DRAFT, (0, 0))
    ff.save_match(ff.Game(ff.load()), tmp_path / "m.toml")
    assert names(tmp_path) == ["m.toml"]


def test_a_users_own_files_are_left():
    folder = matches_folder()
    folder.mkdir(parents=True)
    own = [".fortyfives-notes.tmp", ".m.toml.20240101.tmp", ".m.toml.lock", "a.tmp", "my.path"]
    for name in own:
        (folder / name).write_text(str(folder / "gone"))
        os.utime(folder / name, (0, 0))
    begin_another(folder)
    assert names(folder) == own


def test_a_match_being_played_keeps_its_lock_and_pointer(tmp_path):
    with closing(SaveFile(tmp_path / "m.toml", new=True)) as file:
        file.remember()
        begin_another(tmp_path)
        file.save("text")
        assert [path.name for path in unfinished_matches()] == ["m.toml"]
        with pytest.raises(ff.RecordError, match="another window"):
            SaveFile(file.path, new=False)


def test_a_deleted_match_is_forgotten_but_not_one_on_an_unplugged_disk(run, tmp_path):
    run("play", "--save", "disk/kept.toml")
    run("play", "--save", "deleted.toml")
    Path("deleted.toml").unlink()
    Path("disk").rename("unplugged")
    begin_another(tmp_path)
    Path("unplugged").rename("disk")
    assert len(names(matches_folder())) == 1
    assert [path.name for path in unfinished_matches()] == ["kept.toml"]


def test_a_half_written_pointer_is_not_offered(run):
    run("play", "--save", "m.toml")
    (pointer,) = matches_folder().iterdir()
    pointer.write_text("")
    assert list(unfinished_matches()) == []


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text + "# What a night!\n",
        lambda text: text.rstrip(),
        lambda text: text.replace("# The match is over.", ""),
        lambda text: text + "What a night!\n",
    ],
)
def test_a_finished_match_is_not_resumed_however_its_file_ends(run, finished, edit):
    finished.write_text(edit(finished.read_text()))
    assert "no unfinished match" in run("play", "--resume").err


def test_a_finished_match_with_its_last_deal_cut_out_is_unfinished(finished):
    assert list(unfinished_matches()) == []
    earlier = finished.read_text().rpartition("[[deals]]")[0]
    finished.write_text(earlier + "\n# The match is over.\n")
    assert list(unfinished_matches()) == [finished]


def test_behind_many_finished_matches_only_the_newest_are_played_through(finished, monkeypatch):
    unfinished = finished.with_name("unfinished.toml")
    unfinished.write_text(ff.match_to_text(ff.Game(ff.load(), 1)))
    os.utime(unfinished, (0, 0))
    for copy in range(30):
        finished.with_name(f"{copy}.toml").write_text(finished.read_text())
    read, really_read = [], autosave.read_record
    monkeypatch.setattr(autosave, "read_record", lambda it: read.append(it) or really_read(it))
    assert list(unfinished_matches()) == [unfinished] and len(read) < 10


def test_a_finished_match_is_played_through_only_once(finished, monkeypatch):
    assert list(unfinished_matches()) == []
    monkeypatch.delattr(autosave, "read_record")
    assert list(unfinished_matches()) == []


@pytest.mark.parametrize("options", [[], ["--save", "m.toml"]])
def test_a_file_passed_over_is_kept_and_is_offered_again_once_edited(run, options):
    run("play", *options)
    (path,) = unfinished_matches()
    saved = path.read_text()
    with closing(SaveFile(path, new=False)) as file:
        file.pass_over()
    assert list(unfinished_matches()) == [] and path.read_text() == saved
    path.write_text(saved + "# Once more.\n")
    assert list(unfinished_matches()) == [path]


def test_an_edited_match_carried_on_in_a_copy_is_not_offered_again(run):
    run("play", "--save", "m.toml")
    Path("m.toml").write_text(Path("m.toml").read_text() + "# Pat reneged!\n")
    run("play", "--resume", "--save", "copy.toml")
    assert [path.name for path in unfinished_matches()] == ["copy.toml"]
