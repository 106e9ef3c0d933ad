import json
from pathlib import Path

import pytest
from editing import Editing
from internals import library, standalone, to_toml
from serving import Served

import fortyfives_rules as ff
from fortyfives_rules.config.layer import MAX_BYTES

FRIDAY = 'name = "Café Friday"\nextends = "pei"\n\n[deal]\nkiddie = 2\n'
EVERYTHING = """\
# From Nana's kitchen.
name = "The Lot"
description = "A # is no comment here"
aliases = ["lot", "this, that"]

[table]
players = 5
teams = "called"

[auction]
bids = [20, 25, 30, "Slam"]  # No 15 since 1974.
contracts.Slam = { needs = "all-tricks", if_made = 90, if_set = 45 }

[by_players.6]
table.teams = 3
draw.keep_at_least = 2
customs.chairs.text = "Bring a chair."

[house_rules.resting]
enabled = false
when = { tricks = 0 }
then = { add = -5 }

[house_rules."no. 2"]
when = { contract = [20, 25], score = { above = 0, at_least = 10, below = 90 } }
then = { multiply = 2 }
# The end.
"""


def own_file(name, text):
    path = library.user_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("ours.toml", FRIDAY.encode("utf-8-sig")),
        ("OURS.TOML.txt", FRIDAY.replace("\n", "\r\n").encode("utf-16")),
        ("ours", FRIDAY.encode("cp1252")),
        ("C:\\Users\\Nana\\ours.yml", "name: Café Friday\nextends: PEI\ndeal: {kitty: 2}".encode()),
    ],
)
def test_a_file_opens_however_it_was_saved(guest, name, data):
    page = Editing(guest).open(data, name)
    rules = page.rules
    assert page.download().content == data
    assert (rules.name, rules) == ("Café Friday", ff.load("pei", {"deal.kiddie": 2}))


def test_whatever_a_file_holds_is_kept(guest):
    original = ff.load(own_file("lot.toml", EVERYTHING))
    page = Editing(guest).open(EVERYTHING)
    for rule in ("House rule “no. 2”", "House rule “resting”", "Other names", "Bid of Slam"):
        assert page.tap(rule).answer().dialog is None
    assert page.rules.settings == original.settings
    assert page.file == EVERYTHING


def test_a_file_that_stands_alone_still_does(guest):
    game = ff.load(own_file("lot.toml", EVERYTHING), {"auction.bids": [20, 25, 30, "Slam"]})
    page = Editing(guest).open(to_toml(standalone(game.settings)))
    assert page.rules.settings == game.settings
    page.tap("no.-2").tap("Take it out").tap("Cutting").answer({"deal.cut/pick": "true"})
    assert 'extends = "none"' in page.file
    assert (page.rules.model.deal.cut, dict(page.rules.model.house_rules)) == (True, {})


def test_a_file_with_faults_is_mended_in_the_browser(guest):
    page = Editing(guest).open("name = “Ours”\n[deal]\nkidie = 2\n")
    assert (
        'Line 3: kidie = 2 deal.kidie is not a setting; did you mean "kiddie"?' in page.dialog.text
    )
    page.tap("Straighten the quotes")
    assert "curly" not in page.dialog.text
    page.tap("Try again", {"text": page.dialog.filled["text"][0].replace("kidie", "kiddie")})
    assert (page.rules.name, page.rules.model.deal.kiddie) == ("Ours", 2)


def test_a_contradiction_is_given_its_line(guest):
    page = Editing(guest).open("[table]\nplayers = 5\n")
    assert "Line 2: players = 5 5 players cannot form 2 equal teams" in page.dialog.text


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "empty"), (b"%PDF-1.4", "a PDF"), (b"#" * (MAX_BYTES + 1), "the limit is 256 KiB")],
    ids=["empty", "pdf", "large"],
)
def test_what_is_no_rules_file_gets_a_sentence(guest, data, words):
    response = guest.post("/rules/open?name=ours.toml", content=data)
    assert response.status_code == 400
    assert words in response.text


def test_a_browser_can_name_no_path_nor_learn_if_one_exists(host, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = Editing(host)

    def answers(path):
        text = f"extends = {json.dumps(path)}"
        drafts = [
            {"game": path, "own": {}},
            {"game": "pei", "own": {"Extends": path}},
            {"game": {"extends": path}, "own": {}},
        ]
        responses = [
            host.post("/rules/open?name=ours.toml", content=text),
            host.post("/rules/open", params={"name": path}, content="deal.cut = true"),
            host.post("/rules/start", data={"game": path}),
            host.get("/rules/sheet", params={"game": path}),
            page.post("/rules/mend", {"text": text, "game": path}),
            *(page.post("/rules/show", {"draft": json.dumps(each)}) for each in drafts),
        ]
        return [(each.status_code, each.text) for each in responses]

    paths = [str(tmp_path / "secret.toml"), "secret.toml"]
    without = [*map(answers, paths)]
    (tmp_path / "secret.toml").write_text("match.target = 4321")
    assert [*map(answers, paths)] == without
    assert "which is not one of the games here" in without[0][0][1]


def test_a_file_whose_parent_is_not_here_can_be_built_on_another(guest):
    page = Editing(guest).open('extends = "../club.toml"\n[deal]\nkiddie = 1')
    page.tap("Try again", {"game": "pei"})
    assert page.rules == ff.load("pei", {"deal.kiddie": 1})


def test_a_file_can_extend_one_on_the_catalog_and_outlive_it(guest):
    parent = own_file("friday.toml", FRIDAY)
    page = Editing(guest).open('extends = "friday"\n[match]\ntarget = 90')
    assert page.rules == ff.load("pei", {"deal.kiddie": 2, "match.target": 90})
    parent.write_text('extends = "/nowhere/private.toml"')
    assert "nowhere" not in page.send("/rules/show").dialog.html
    assert page.tap("Try again", {"game": "pei"}).rules == ff.load("pei", {"match.target": 90})


def test_a_guest_sees_none_of_the_hosts_paths_or_remarks(tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/base.toml").write_text(FRIDAY, encoding="utf-8")
    given = tmp_path / "ours.toml"
    given.write_text('extends = "private/base.toml"  # In my private folder.\nmatch.target = 90')
    own_file("pei.toml", "deal.cut = true")
    own_file("mine.toml", FRIDAY)
    with Served(str(given)) as served:
        guest = served.client()
        assert Editing(guest).rules == ff.load(given)
        for game in ("given", "own-pei", "own-mine"):
            page = Editing(guest, game)
            seen = page.draft + page.page.html + page.file + page.tap("Another game").dialog.html
            assert not any(it in seen for it in ("private", str(tmp_path), str(Path.home())))


def test_a_guest_cannot_save(guest):
    page = Editing(guest)
    assert not any("/rules/save" in each.get("formaction", "") for each in page.page.buttons)
    assert page.post("/rules/save", {"sure": "yes"}).status_code == 403
    assert library.rules_files(library.user_folder()) == []


def test_the_host_saves_to_the_catalog_and_is_asked_before_replacing(served, host):
    page, path = (
        Editing(host).open(FRIDAY, "Café Friday.toml"),
        library.user_folder() / "café-friday.toml",
    )
    assert "Saved as café-friday.toml" in page.tap("Save").said
    assert path.read_text(encoding="utf-8") == page.file
    assert served.site.catalog.offers()[0].rules.name == "Café Friday"
    page.tap("Cutting").answer({"deal.cut/pick": "true"})
    assert page.tap("Save").said == "Saved as café-friday.toml."
    assert ff.load(path).model.deal.cut and list(path.parent.iterdir()) == [path]
    question = Editing(host).open(FRIDAY, "Café Friday.toml").post("/rules/save")
    assert (question.status_code, ff.load(path).model.deal.cut) == (202, True)
    assert "Replace café-friday.toml" in question.text


@pytest.mark.parametrize("is_uploaded", [False, True])
def test_rules_go_back_into_the_file_that_was_opened_whatever_their_name(host, is_uploaded):
    first = own_file("ryans.toml", theirs := 'name = "Ryans"\nmatch.target = 150\n')
    second = own_file("ryans-kids.toml", kids := 'name = "Ryans"\nmatch.target = 65\n')
    page = Editing(host).open(kids, second.name) if is_uploaded else Editing(host, "own-ryans-kids")
    page.tap("Cutting").answer({"deal.cut/pick": "true"})
    assert ("kids.toml.bak" in page.send("/rules/save", {"sure": "yes"}).said) == is_uploaded
    assert ff.load(second) == ff.load(overrides={"match.target": 65, "deal.cut": True})
    assert first.read_text() == theirs and second.read_text().startswith(kids)
    assert not is_uploaded or Path(f"{second}.bak").read_text() == kids


def test_the_file_that_the_server_was_given_is_saved_where_it_is(tmp_path):
    (path := tmp_path / "club.toml").write_text('name = "Ours"\n')
    with Served(str(path)) as served:
        page = Editing(served.client(host=True)).tap("Cutting").answer({"deal.cut/pick": "true"})
        page.send("/rules/save", {"sure": "yes"})
    assert ff.load(path).model.deal.cut and library.own_files() == []


def test_a_file_that_must_be_written_afresh_to_be_mended_is_kept_as_a_copy(tmp_path):
    (given := tmp_path / "club.toml").write_text("match.target = 90\n")
    path = own_file("ours.toml", old := 'extends = "gone"\ndeal.kiddie = 2  # Since 1974.\n')
    with Served(str(given)) as served:
        page = Editing(served.client(host=True), "own-ours")
        page.draft = Editing(page.client).draft
        assert "without any comments" in page.tap("Try again", {"game": "given"}).said
        assert page.post("/rules/save").status_code == 202 and path.read_text() == old
        page.send("/rules/save", {"sure": "yes"})
    assert ff.load(path) == ff.load(overrides={"match.target": 90, "deal.kiddie": 2})
    assert Path(f"{path}.bak").read_text() == old


def test_an_edit_made_elsewhere_is_kept_and_a_read_only_file_is_left(host):
    page, path = Editing(host).open(FRIDAY).tap("Save"), library.user_folder() / "ours.toml"
    path.write_text(edited := f"{path.read_text('utf-8')}# Pat was here\n", "utf-8")
    path.chmod(0o444)
    assert "read-only" in page.post("/rules/save", {"sure": "yes"}).text
    path.chmod(0o644)
    page.tap("The winning score").answer({"match.target/number": "90"})
    assert "changed elsewhere" in page.tap("Save").said
    assert path.read_text("utf-8") == f"{edited}\n[match]\ntarget = 90\n"


def test_saving_as_another_game_replaces_nothing(host):
    path = own_file("ryans.toml", theirs := 'name = "Ryans"\n')
    page = Editing(host, "own-ryans").tap("Cutting").answer({"deal.cut/pick": "true"})
    assert "Saved as ryans-2.toml" in page.tap("Save as another").said
    assert "ryans-2.toml has these rules already" in page.tap("Save").said
    assert path.read_text() == theirs and ff.load("ryans-2").model.deal.cut


def test_a_bundled_game_stays_on_offer_beside_the_hosts_own_of_that_name(host):
    own_file("pei.toml", 'extends = "pei"\nmatch.target = 65\n')
    assert Editing(host, "pei").rules == ff.load("bundled:pei")
    assert Editing(host).open('extends = "pei"').rules.model.match.target == 65
    assert Editing(host, "own-pei").rules.model.match.target == 65
    assert "Built on PEI" in Editing(host).open('extends = "pei"', "pei.toml").page.text


def test_rules_from_the_catalog_go_back_into_their_own_file(host):
    path = own_file("theirs.yaml", "name: Sunday Night\ndeal:\n  kiddie: 2  # Pat's idea\n")
    page = Editing(host, "own-theirs").tap("Cutting").answer({"deal.cut/pick": "true"})
    page.send("/rules/save", {"sure": "yes"})
    assert library.rules_files(path.parent) == [path]
    assert ff.load(path) == ff.load(overrides={"deal.kiddie": 2, "deal.cut": True})
    assert "# Pat's idea" in path.read_text()


def test_rules_are_never_saved_over_a_file_that_they_build_on(host):
    own_file("first.toml", "deal.cut = true")
    own_file("second.toml", 'extends = "first"')
    page = Editing(host).open('name = "First"\nextends = "second"', "first.toml")
    assert "give them another name" in page.post("/rules/save", {"sure": "yes"}).text
    assert ff.load("second").model.deal.cut


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("../../Nana's Game.toml", "nanas-game-toml"),
        ("C:\\x\0y", "c-x-y"),
        ("♠ ...", "rules"),
        ("CON", "our-con"),
        ("Merrimack Valley", "our-merrimack-valley"),
        ("x" * 500, "x" * 50),
    ],
    ids=range(6),
)
def test_any_name_gives_a_safe_file_name(host, name, stem):
    page = Editing(host).tap("Rename").answer({"name/text": name})
    assert page.tap("Save").said.startswith(f"Saved as {stem}.toml.")


def test_rules_too_long_to_send_back_are_refused_at_once(guest):
    text = "".join(f'customs.c{n}.text = "{"é," * 700}"\n' for n in range(100))
    response = guest.post("/rules/open?name=ours.toml", content=text)
    assert (response.status_code, "too long" in response.text) == (413, True)
