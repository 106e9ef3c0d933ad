"""The phone's one file: the command line reads what is in it, and bringing it back only adds."""

import io
import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from internals import matches_folder, moves, saved_matches, user_folder
from playing import Player, own_game, play, saved, sit_down, to_move
from serving import Device

import fortyfives_rules as ff

DRAFT = '{"draft": "{}", "earlier": [], "form": null}'


def bring_back(device, data, name="fortyfives.zip"):
    return device.post("/backup/bring-back", params={"name": name}, content=data)


def zipped(files):
    with ZipFile(made := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return made.getvalue()


def contents(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def everything(home):
    """From a phone that is then wiped: a game, a finished match, another in play, and a pad."""
    with Device() as device:
        play([Player(device, sit_down(device, own_game("match.target = 15", "irish-25")))])
        to_move([Player(device, sit_down(device))]).act()
        assert device.post("/pad/new", data={"name0": "Us", "name1": "Them"}).status_code == 303
        assert device.post("/rules/backup", content=DRAFT).is_success
        data = device.post("/backup/save").content
    for folder in home.iterdir():
        shutil.rmtree(folder)
    return data


def test_the_command_line_reads_the_files(run, everything, tmp_path):
    ZipFile(io.BytesIO(everything)).extractall(tmp_path)
    matches, [pad] = [*tmp_path.glob("matches/*")], tmp_path.glob("pads/*")
    assert run("validate", "rules", "--quick").status == 0
    assert sorted(run("replay", it, "--json").json["finished"] for it in matches) == [False, True]
    assert "Them" in run("score", "--resume", pad).out


def test_another_phone_gets_it_all_and_a_second_time_changes_nothing(everything):
    with Device() as device:
        said = bring_back(device, everything).text
        assert "Brought back: 1 game of your own, 2 matches and 1 score pad." in said
        assert "Nothing was added" in bring_back(device, everything).text
        assert contents(device.post("/backup/save").content) == contents(everything)
        assert device.get("/rules/backup").text == DRAFT and "Them" in device.get("/pad").text
        assert "</b> of 1" in device.get("/record").text


def test_an_export_of_release_1_2_comes_back_whole(device):
    data = (Path(__file__).parents[1] / "promises/release-1.2/phone-export.zip").read_bytes()
    assert "1 game of your own, 1 match and 1 score pad." in bring_back(device, data).text
    now, then = contents(device.post("/backup/save").content), contents(data)
    assert all(now[name] == then[name] for name in then if name != "about.toml")


def test_a_match_that_was_brought_back_carries_on_and_is_not_set_back(everything):
    with Device() as device:
        bring_back(device, everything)
        ids = [
            it.split('"')[0] for it in device.get("/matches").text.split('name="id" value="')[1:]
        ]
        tables = [device.post("/matches", data={"id": id}).headers["location"] for id in ids]
        [player] = [it for at in tables if (it := Player(device, at)).look() and not it.is_over]
        to_move([player]).act()
        to_move([player])
        made = moves(saved().game)
        assert "Nothing was added" in bring_back(device, everything).text
        assert len(saved_matches()) == 2 and moves(saved().game) == made


def test_a_different_file_of_the_same_name_replaces_nothing(everything):
    own_game("match.target = 90")
    with Device() as device:
        assert "ours.toml differs from the one here" in bring_back(device, everything).text
        assert "Nothing was added" in bring_back(device, everything).text
    assert ff.load(user_folder() / "ours.toml").settings["match"]["target"] == 90
    assert ff.load(user_folder() / "ours-2.toml").settings["match"]["target"] == 15


def test_an_archive_that_a_mac_has_unpacked_and_packed_again(everything):
    files = {f"My cards/{name}": text for name, text in contents(everything).items()}
    files |= {"__MACOSX/My cards/rules/._ours.toml": b"\0\5", "My cards/.DS_Store": b"\0"}
    with Device() as device:
        said = bring_back(device, zipped(files)).text
    assert "1 game of your own, 2 matches and 1 score pad." in said and "left out" not in said


def test_one_file_is_known_by_what_is_in_it(device):
    match = ff.match_to_text(ff.Game(ff.load(), 1)).encode()
    assert "1 match" in bring_back(device, match, "friday (1).txt").text
    assert "1 game" in bring_back(device, "extends: pei\r\n".encode("utf-16"), "Ours.yaml").text
    assert (
        len(saved_matches()) == 1
        and ff.load("ours").settings["deal"] == ff.load("pei").settings["deal"]
    )


def test_no_name_in_an_archive_leads_out_of_its_folder(device, home):
    names = ["../../a.toml", "/b.toml", "rules\\..\\..\\c.toml", "matches/../d.toml"]
    bring_back(device, zipped(dict.fromkeys(names, 'extends = "pei"')))
    assert {path.parent for path in home.rglob("*") if path.is_file()} == {user_folder()}


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (zipped({"a.toml": "x" * 5000})[:-30], "damaged or locked"),
        (zipped({"about.toml": "format = 2", "a.toml": ""}), "upgrade"),
        (zipped({f"{n}.toml": "" for n in range(20_001)}), "the limit is 20,000 files"),
        (zipped({"photo.jpg": b"\xff\xd8\xff"}), "photo.jpg is left out"),
        (zipped({"editor-draft.json": "[1"}), "editor-draft.json is left out"),
        (b"", "is left out"),
        (b'rules = "pei"\n[[deals]]\ndealer = "Zed"', "Zed"),
    ],
    ids=range(7),
)
def test_what_cannot_be_taken_is_named(device, data, said):
    assert said in bring_back(device, data).text
    assert not user_folder().exists() and not matches_folder().exists()
