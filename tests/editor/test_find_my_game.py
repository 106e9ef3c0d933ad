"""Find my game, answered truthfully from a table's rules as the benchmark's person does."""

import json
import runpy
from dataclasses import asdict
from pathlib import Path

import pytest
from internals import FIXED, DiskLibrary, Editor, bundled, differences

import fortyfives_rules as ff
from fortyfives_rules.editor.find_game.alternatives import changed, changes_to
from fortyfives_rules.editor.find_game.rulings import Question
from fortyfives_rules.editor.find_game.spots import telling_spots
from fortyfives_rules.english.rulebook import bundled_games
from fortyfives_rules.situations.contrasts import bearing_on, contrasts, outcome
from fortyfives_rules.situations.kinds import Legal, Score, Trick

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks/questions.py"))
true_reply = BENCHMARK["true_reply"]
SKUNK = {"when": {"role": "defender", "tricks": 0}, "then": {"add": -15}}
BACK_DOOR = {"when": {"new_score": {"at_most": -120}}, "then": {"outcome": "lose"}}
THREE_SETS = {"when": {"sets": {"at_least": 3}}, "then": {"outcome": "lose"}}
NO_COASTING = {"when": {"score": {"at_least": 90}}, "then": {"min_bid": 20}}


class Person:
    def __init__(self, rules, editor=None, start=""):
        self.rules, self.editor, self.start = rules, editor or Editor(DiskLibrary()), start
        if editor is None:
            self.editor.send("start")
        self.prompt = self.editor.send("find", {"from": start})

    def send(self, **answers):
        where = {"replies": " ".join(self.prompt.replies), "from": self.start}
        self.prompt = self.editor.send("find", where | answers)
        return self.prompt

    def answer(self, most=99, unsure=lambda prompt: False):
        while self.prompt.id == "spot" and len(self.prompt.replies) < most:
            is_unsure = unsure(self.prompt)
            self.send(reply="unsure" if is_unsure else true_reply(self.prompt, self.rules))
        return self.prompt

    def file(self, folder):
        self.send(keep="yes")
        (path := folder / "found.toml").write_bytes(self.editor.file_data)
        assert [each for each in ff.validate(path, quick=True) if each.severity == "error"] == []
        return path


@pytest.mark.parametrize("name", bundled())
def test_a_bundled_game_is_the_nearest_within_eight_questions(name):
    rules = ff.load(name)
    assert Person(rules).answer(8).nearest == rules.name


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("pei", {"deal.kiddie": 5, "match.target": 135, "play.renege": "5"}),
        ("merrimack-valley", {"auction.dealer_hold": "duel", "ranking.top_trumps": "5 J Joker AH"}),
        ("merrimack-valley", {"table.players": 6, "table.teams": 3, "draw.keep_at_least": 2}),
        ("merrimack-traditional", {"house_rules.skunked": SKUNK, "scoring.best_trump_bonus": 10}),
        ("merrimack-valley", {"house_rules.no-coasting": NO_COASTING}),
        ("irish-45", {"robbing.holder": "must", "scoring.trick": 7, "deal.cut": True}),
        ("merrimack-traditional", {"house_rules.skunked": SKUNK | {"when": {"tricks": 0}}}),
        ("newfoundland-120s", {"house_rules.defenders-stop-at-115.when.role": "any"}),
        ("merrimack-valley", {"house_rules.out-the-back-door": BACK_DOOR}),
        (
            "merrimack-traditional",
            {"house_rules": {"too-many-sets": THREE_SETS, "out-the-back-door": BACK_DOOR}},
        ),
        ("merrimack-valley", {"play.trump_when_void": True, "deal.throw_in": "no-face-cards"}),
        ("pei", {"auction.go_on": "top-card"}),
        ("irish-25", {"match.checked": "after-hand", "match.target": 35}),
        ("spoil-five", {"pool.ante": 7, "pool.jink": False}),
    ],
)
def test_a_changed_game_is_recovered_and_its_answers_are_kept(tmp_path, game, changes):
    person = Person(rules := ff.load(game, changes))
    end = person.answer()
    assert len(end.replies) <= 40 and (end.assumed, end.unexplained) == ([], [])
    found = ff.load(person.file(tmp_path))
    assert differences(rules, found) == []
    kept = {each.table["ask"] for each in found.model.examples}
    assert "legal" in kept and ("score" in kept or found.pool)


@pytest.mark.parametrize("checked", ["after-hand", "after-trick"])
def test_no_answer_turns_on_what_is_unsaid_or_on_the_scores_of_a_match_that_is_won(checked):
    person = Person(ff.load("irish-25", {"match.checked": checked, "match.target": 35}))
    asked = set()
    while (prompt := person.prompt).id == "spot":
        asked.update(prompt.given.get("keys", ()))
        for said in (option.label for option in prompt.options):
            assert "depends" not in said and not ("wins the match" in said and "goes to" in said)
        person.send(reply=true_reply(prompt, person.rules))
    # With no bonus, there is no asking when it is counted.
    assert "match.checked" in asked and "scoring.bonus_counted" not in asked


@pytest.mark.parametrize(
    ("rule", "standing", "is_over"),
    [
        (BACK_DOOR, {"scores": (0, -120)}, True),
        (BACK_DOOR, {"scores": (0, -115)}, False),
        (BACK_DOOR | {"when": {"new_score": {"at_most": 0}}}, {"scores": (30, 0)}, True),
        (BACK_DOOR | {"when": {"new_score": {"at_most": 0}}}, {}, False),
        (THREE_SETS, {"sets": (3, 0)}, True),
        (THREE_SETS, {"sets": (2, 2)}, False),
        (BACK_DOOR | {"when": {"tricks": 0, **BACK_DOOR["when"]}}, {"scores": (0, -120)}, False),
    ],
)
def test_a_spot_that_a_lost_match_never_reaches_has_that_for_its_answer(rule, standing, is_over):
    spot = Score(**standing, bidder=0, bid="20", tricks=(5, 0), best_trump_side=0)
    said = Question(spot, "").ruling(ff.load(overrides={"house_rules.ours": rule}))
    assert (said == "The match would have ended before this.") == is_over


def test_a_table_where_only_the_bidder_can_go_out_is_not_asked_about_ties(tmp_path):
    changes = {"draw.who": "nobody", "auction.dealer_hold": "wins", "match.target": 110}
    person = Person(rules := ff.load(overrides=changes | {"match.must_bid_to_win": True}))
    while (prompt := person.prompt).id == "spot":
        assert "match.ties" not in prompt.given.get("keys", ())
        person.send(reply=true_reply(prompt, person.rules))
    assert differences(rules, ff.load(person.file(tmp_path))) == []


def test_a_group_of_settings_that_was_turned_down_is_not_listed_as_unexplained():
    person = Person(ff.load())
    while not person.prompt.details:
        person.send(reply=true_reply(person.prompt, person.rules))
    person.send(reply="other")
    assert person.answer().unexplained == []


def test_stopping_at_any_point_gives_a_sound_file_and_says_what_was_assumed(tmp_path):
    for most in (0, 1, 3, 6, 12):
        person = Person(ff.load("pei", {"deal.kiddie": 4}))
        person.answer(most)
        end = person.send(stop="yes")
        assert end.has_more and "Matches needed to win: 1" in end.assumed
        assert ("How many usually play: 4" in end.assumed) == (most == 0)
        person.file(tmp_path)


def test_what_one_is_not_sure_of_is_assumed_and_not_asked_again(tmp_path):
    asked = []

    def is_of_the_kiddie(prompt):
        asked.append("deal.kiddie" in prompt.given.get("keys", ()))
        return asked[-1]

    person = Person(ff.load(overrides={"deal.kiddie": 5, "match.target": 150}))
    assert person.answer(unsure=is_of_the_kiddie).assumed == ["Cards in the kiddie: 3"]
    assert sum(asked) == 1
    assert ff.load(person.file(tmp_path)) == ff.load(overrides={"match.target": 150})


@pytest.mark.parametrize("reply", ["unsure", "other", "1"])
def test_any_run_of_replies_comes_to_an_end_with_a_sound_file(tmp_path, reply):
    person = Person(None)
    while person.prompt.id == "spot":
        json.dumps(asdict(person.prompt))
        person.send(reply=reply)
    assert len(person.prompt.replies) <= 40
    assert bool(person.prompt.unexplained) == (reply == "other")
    person.file(tmp_path)


def test_going_back_asks_the_same_question_and_forgets_the_answer():
    person = Person(ff.load("irish-25"))
    third = person.answer(2)
    person.send(reply="1")
    assert person.send(back="yes") == third
    assert person.send(back="yes").number == 2
    assert person.send(again="yes").number == person.send(back="yes").number == 1


def test_the_replies_are_kept_in_the_editors_state():
    person = Person(ff.load("pei"))
    asked = person.answer(5)
    assert Editor(DiskLibrary(), person.editor.state).send("find") == asked


def test_a_reply_that_is_no_answer_is_refused():
    person = Person(ff.load("merrimack-valley", {"match.target": 135}))
    while not person.prompt.number_label:
        person.send(reply=true_reply(person.prompt, person.rules))
    for answers in ({"reply": "99"}, {"reply": "number", "number": "lots"}):
        with pytest.raises(ff.FortyFivesError, match=r"choose one|whole number"):
            person.send(**answers)


def test_checking_a_file_changes_only_what_the_answers_do(tmp_path):
    text = "# Nana's\nextends = 'pei'\n\n[Deal]\nkitty = 4  # Joe's idea\n"
    (path := tmp_path / "ours.toml").write_text(text)
    (editor := Editor(DiskLibrary(path), file=path)).open_file()
    person = Person(rules := ff.load("pei", {"deal.kiddie": 2}), editor, "draft")
    assert "kiddie of 2 cards" in person.answer().differences[0]
    found = person.file(tmp_path)
    assert found.read_text().startswith(text.replace("4", "2")) and ff.load(found) == rules


def test_the_nearest_games_rules_for_other_numbers_of_players_are_kept(tmp_path):
    person = Person(ff.load("irish-110", {"auction.all_pass": "dealer-bids"}))
    assert person.answer().nearest == "Irish 110"
    assert ff.load(person.file(tmp_path)).model.house_rules.keys() >= {
        "five-keep-one",
        "six-keep-two",
    }


def test_a_house_rule_with_no_condition_can_be_checked(tmp_path):
    (path := tmp_path / "ours.toml").write_text("[house_rules.always]\nthen = { add = 5 }")
    (editor := Editor(DiskLibrary(path), file=path)).open_file()
    assert Person(ff.load(path), editor, "draft").answer().differences == []


def test_every_setting_has_other_values_to_ask_about():
    """So a new setting is asked about with no more code."""
    games = [ff.load(name) for name in ("nova-scotia-five", "pei", "irish-45", "spoil-five")]
    changes = [(rules, change) for rules in games for change in changes_to(rules)]
    varied = {it.about for rules, it in changes if changed(rules, it.settings) not in (None, rules)}
    assert {entry.key for entry in FIXED} <= varied


@pytest.mark.parametrize("name", ["nova-scotia-five", "spoil-five"])
def test_a_setting_that_a_situation_does_not_depend_on_never_changes_its_answer(name):
    # Answers are shared between games on the strength of `depends_on`.
    rules = bundled_games()[name]
    spots = [*telling_spots(rules)]
    others = [changed(rules, it.settings) for it in changes_to(rules) if not it.is_a_variant]
    for other in filter(None, others):
        spots += [contrast.first for contrast in contrasts(rules, other, quick=True)]
    assert {type(spot) for spot in spots} >= {Legal, Trick, Score}
    for spot in dict.fromkeys(spots):
        bearing, answer = bearing_on(type(spot), rules), outcome(spot, rules)
        for other in filter(None, others):
            if bearing_on(type(spot), other) == bearing:
                assert outcome(spot, other) == answer, (spot, differences(rules, other))
