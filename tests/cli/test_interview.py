from pathlib import Path

import pytest
from internals import DiskLibrary, Editor, keyboard, library, play_match, recipes, setting_words
from terminal import Terminal

import fortyfives_rules as ff
from fortyfives_rules.cli.interview import interview

FAMILY = [
    "the dealer is bagged at 20 though others open at 15",
    "a blind 30 for double",
    "defenders who take no trick lose 10",
    "best of three",
    "a quarter a game",
]


class Always(list):
    """A reply that is given as often as it is asked for."""

    def pop(self, _):
        return self[0]


def reply(replies, asked):
    """The next reply whose cue is in the question, or else Enter."""
    return next((left.pop(0) for cue, left in replies.items() if left and cue in asked), "")


@pytest.fixture
def answer(monkeypatch, capsys, tmp_path):
    """Go through the interview, write ours.toml, and return all that was said."""
    monkeypatch.chdir(tmp_path)

    def answer(game, replies):
        replies, said = {"number or name": [game], **replies}, []

        def read_line(prompt):
            said.append(" ".join(f"{capsys.readouterr().out} {prompt}".split()))
            assert len(said) < 200, said[-3:]
            return reply(replies, said[-1])

        monkeypatch.setattr(keyboard, "read_line", read_line)
        editor = Editor(DiskLibrary(Path("ours.toml")), file=Path("ours.toml"))
        interview(editor)
        editor.send("save?sure=yes")
        assert all(isinstance(it, Always) or not it for it in replies.values()), said
        return " ".join([*said, *capsys.readouterr().out.split()])

    return answer


def picking(*wishes):
    """The replies that say each of these, and take the first candidate for it."""
    rules = [it for it in wishes if it not in ("", "undo")]
    return {"Anything else": [*wishes], "Which is your rule": ["1"] * len(rules)}


def at(players):
    return ff.load("ours.toml", {"table.players": players})


def test_a_whole_familys_game_for_five_and_for_six(run):
    table = Terminal("new", "family.toml")
    replies = picking(*FAMILY) | {"may turn up": ["5 or 6"]}
    replies |= {"With 5, who": ["2"], "With 6, who": ["pairs"]}
    while not table.over:
        since_the_last_prompt = table.text.split("]:")[-2]
        table.type(reply(replies, since_the_last_prompt))
    said = " ".join(table.raw.decode().split())
    assert "A match takes" in said
    for players, teams in ((5, "called"), (6, 3)):
        assert ff.validate("family.toml", {"table.players": players}, quick=True) == []
        rules = ff.load("family.toml", {"table.players": players})
        game = rules.settings
        assert game["table"]["teams"] == teams and game["series"]["first_to"] == 2
        assert (game["auction"]["stuck_bid"], game["auction"]["bids"][0]) == (20, 15)
        assert game["auction"]["contracts"]["blind 30"]["blind"]
        hand = rules.score_hand(
            trick_winners=[0] * 5, best_trump_side=0, bidder=0, partner=None, bid="blind 30"
        )
        assert hand.scores[:3] == (60, -10, -10)
        match = play_match(rules, ["standard"] * players, 0, 10)
        assert match.hands_played > 0
    assert "a quarter a game" in run("show", "family.toml", "--format", "html").out


@pytest.mark.parametrize("game", library.bundled())
def test_enter_alone_keeps_any_bundled_game(answer, game):
    said = answer(game, {})
    assert ff.load("ours.toml") == ff.load(game)
    assert "plays just as" in said and "A match takes about" in said


def test_wrong_answers_are_asked_again(answer):
    replies = {"may turn up": ["lots", "three"], "in the kiddie": ["9", "two cards"]}
    replies |= {"30 for 60": ["maybe", "no"], "joker?": ["yes"], "What score wins": ["150"]}
    said = answer("1", replies)
    assert "3 players cannot make 2 equal teams" in said and "from 0 to 5" in said
    changes = {"table.players": 3, "deal.kiddie": 2, "auction.bids": [15, 20, 25, 30]}
    changes |= {"ranking.top_trumps": "5 J Joker AH", "match.target": 150}
    assert ff.load("ours.toml") == ff.load("merrimack-cutthroat", changes)


@pytest.mark.parametrize(("go_ahead", "target", "hands"), [("no", 150, False), ("yes", None, 8)])
def test_a_later_answer_undoes_an_earlier_one_only_if_agreed(answer, go_ahead, target, hands):
    replies = {"Go ahead": [go_ahead], "What score wins": ["150"]}
    said = answer("pei", replies | picking("we play 8 hands"))
    match = ff.load("ours.toml").settings["match"]
    assert "What score wins? You said: 150" in said
    assert (match.get("target"), match["hands"]) == (target, hands)
    assert ff.validate("ours.toml", quick=True) == []


def test_too_few_cards_at_one_count_changes_only_that_count(answer):
    said = answer("merrimack-valley", {"may turn up": ["4 or 10"]})
    assert "need 53, and the deck has 52" in said and "With 10 players, the cards can run" in said
    assert [at(n).settings["deal"]["kiddie"] for n in (4, 10)] == [3, 2]


@pytest.mark.parametrize(("there_too", "at_ten"), [("yes", 0), ("no", 2)])
def test_an_answer_replaces_the_choice_for_another_count_only_if_agreed(answer, there_too, at_ten):
    replies = {"may turn up": ["4 or 10"], "in the kiddie": ["0"], "there too": [there_too]}
    answer("merrimack-valley", replies)
    assert [at(n).settings["deal"]["kiddie"] for n in (4, 10)] == [0, at_ten]


def test_a_rule_that_cannot_be_played_is_kept_as_a_custom(answer):
    wishes = ["dealer is bagged at 15", 'Losers buy the "tea" <b>', "no smoking", "undo"]
    said = answer("irish-25", picking(*wishes))
    assert "applies only in auction games" in said and "but not enforced" in said
    assert [each["text"] for each in at(4).settings["customs"].values()] == wishes[:2]


def test_no_candidate_is_taken_unless_it_is_picked(answer):
    said = answer("pei", {"Anything else": ["set twice and you lose"]})
    assert "has been set 2 or more times" in said and "Nothing is changed" in said
    assert ff.load("ours.toml") == ff.load("pei")


def test_an_inherited_rule_can_be_taken_out(answer):
    answer("newfoundland-120s", picking("no back door"))
    assert [*at(4).settings["house_rules"]] == ["defenders-stop-at-115"]


def test_it_says_when_matches_seldom_end_and_lets_that_be_mended(answer):
    replies = picking("skunked defenders lose 60", "", "no skunk")
    said = answer("merrimack-cutthroat", replies | {"all the same": ["no"]})
    assert "seldom end" in said and 'without the house rule "skunked"' in said
    assert ff.load("ours.toml") == ff.load("merrimack-cutthroat")


@pytest.mark.parametrize("game", ["nova-scotia-five", "six-handed", "irish-41", "spoil-five"])
def test_every_rule_can_be_asked_for_in_any_kind_of_game(answer, game):
    asked = [*recipes().values(), *(each for each in setting_words().values() if each.ask)]
    wishes = [it for each in asked for it in (each.words[0].replace("#", "5"), "undo")]
    for start in range(0, len(wishes), 50):
        replies = {"Anything else?": wishes[start : start + 50], "Which is your rule": Always("1")}
        answer(game, replies)
        assert ff.load("ours.toml") == ff.load(game)


def test_answers_are_not_lost_if_the_file_cannot_be_written(run):
    Path("club").write_text("a file, not a folder")
    table = Terminal("new", "club/ours.toml")
    replies = {"What score wins": ["150"]}
    while not table.over:
        table.type(reply(replies, table.text.splitlines()[-1]))
    assert b"target = 150" in table.raw and "could not be saved" in table.text
