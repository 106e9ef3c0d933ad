import json
from pathlib import Path

import pytest

NAMES = ("--names", "Murphys,Kellys")
TABLE = """
extends = "merrimack-traditional"
auction.stuck_bid = 10
series.first_to = 2

[house_rules.up-you-go]
when = { score = { at_least = 100 } }
then = { min_bid = 20 }

[house_rules.skunk]
when = { role = "defender", tricks = 0 }
then = { add = -10 }

[customs.renege]
text = "A side that reneges scores nothing."
penalty = { points = 0 }

[customs.table-talk]
text = "Talking across the table loses the match."
penalty = { outcome = "lose" }
"""


@pytest.fixture
def pad(run):
    Path("table.toml").write_text(TABLE)

    def pad(options, *lines):
        ran = run("score", *options.split(), "--json", typing=lines)
        assert ran.status == (2 if ran.json["refused"] else 0), ran.err
        return json.loads(ran.out) | {"said": " ".join(ran.err.split())}

    return pad


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ("Murphys bid 20, took 25", [25, 5]),
        ("murphys bid 20 took 15", [-20, 15]),
        ("Murphy’s bid 20 and made 25.", [25, 5]),
        ("Kellys bid 20, Murphys 10", [10, 20]),
        ("The Kellys were bagged at 15; got nothing", [30, -15]),
        ("Kellys bid 30 for 60, made it", [0, 60]),
        ("Kellys bid 30-for-60, took all five tricks", [0, 60]),
        ("Kellys bid 20, took 3 tricks and the best trump", [10, 20]),
        ("Kellys bid 20, took three, best trump Murphys", [15, -20]),
        ("Kellys bid 30, took 25, no trump played", [0, -30]),
        ("Murphys bid twenty, took twenty-five", [25, 5]),
        ("Murphys bid Twenty Five and made twentyfive", [25, 5]),
        ("Murphys bid twenty took fifteen", [-20, 15]),
        ("Kellys bid fifteen, Murphys ten points", [10, 20]),
        ("Kellys bid thirty for sixty, took thirty", [0, 60]),
        ("Kellys bid twenty three tricks and the best trump", [10, 20]),
        ("Kellys bid 20, took a trick and the best trump", [20, -20]),
        ("Kellys stuck at fifteen, took nil", [30, -15]),
    ],
)
def test_a_hand_is_one_line(pad, line, scores):
    kept = pad("--names Murphys,Kellys", line)
    assert kept["scores"] == scores and "?" not in kept["said"]


@pytest.mark.parametrize(
    ("options", "lines", "asked", "scores"),
    [
        ("", ["Us bid 20, 3 tricks", "them"], "Who had the best", [-20, 15]),
        ("", ["Us bid 20, 3 tricks", "nobody"], "Who had the best", [-20, 10]),
        ("", ["Us bid 20, went set", "10"], "What did Us take", [-20, 20]),
        ("-r nova-scotia", ["20 10"], None, [20, 10]),
        ("-r irish-25", ["A 3, C 2"], None, [15, 0, 10, 0]),
        ("-r irish-25", ["A 15", "5", "0"], "What did C take", [15, 5, 0, 5]),
        ("-r irish-25 --scores 20,20,0,0", ["B 5"], None, [20, 25, 0, 0]),
        ("-r irish-25 --scores 20,20,0,0", ["A 3, B 2", "B A A B A"], "in order", [20, 25, 0, 0]),
        ("-r nova-scotia-five", ["A bid 20, took 30", "D"], "partner", [30, 0, 0, 30, 0]),
        ("-r nova-scotia-five", ["A bid 20, took 30", "nobody"], "partner", [30, 0, 0, 0, 0]),
        ("-r nova-scotia-five", ["A bid 20 with B, A 10, B 15, E 5"], None, [25, 25, 0, 0, 5]),
        ("-r irish-41", ["A 16, B 15"], None, [16, 15, 0, 0]),
        ("-r irish-41", ["A sixteen, B fifteen"], None, [16, 15, 0, 0]),
        ("-r nova-scotia", ["twenty-five five"], None, [25, 5]),
        ("", ["Us bid twenty, went set", "ten"], "What did Us take", [-20, 20]),
        # Five stake 2, and the dealer 1 more.
        ("-r spoil-five", ["B 3"], None, [-3, 9, -2, -2, -2]),
        ("-r spoil-five", ["spoilt"], None, [-3, -2, -2, -2, -2]),
        ("-r spoil-five", ["B all five"], None, [-5, 17, -4, -4, -4]),
        ("-r spoil-five", ["B 3, C 1, jinked"], None, [-3, -2, -2, -2, -2]),
        ("-r spoil-five", ["B 4, C 1", "B, C, B, B, B"], "in order", [-3, 9, -2, -2, -2]),
    ],
)
def test_it_asks_only_what_changes_the_result(pad, options, lines, asked, scores):
    kept = pad(options, *lines)
    assert kept["scores"] == scores and not kept["refused"]
    assert kept["said"].count("?") == len(lines) - 1 and (asked or "") in kept["said"]


def test_which_card_is_asked_only_where_a_rule_pays_by_it(pad):
    Path("five.toml").write_text(
        'house_rules.five = { when = { best_trump = "5" }, then = { best_trump_bonus = 10 } }'
    )
    hand = "Us bid 20, 4 tricks, best trump Us"
    assert pad("-r five.toml", hand, "the five")["scores"] == [30, 5]
    assert pad("-r five.toml", hand, "JH")["scores"] == [25, 5]
    assert pad("-r five.toml", "Us bid 20, took 30, Them 5")["scores"] == [30, 5]


@pytest.mark.parametrize(
    ("options", "line", "reason"),
    [
        ("", "Us bid 20, took 22", "cannot have taken 22"),
        ("", "Us bid 20, took 35", "cannot have taken 35"),
        ("", "Us bid 20, took -5", "never less than nothing"),
        ("", "Us bid 20, took 25, Them 10", "makes 35 points, and a hand has 30"),
        ("", "Us bid 20, took 15, Them 10", 'add "no trump"'),
        ("", "Us bid 20, 4 tricks, Them 2 tricks", "makes 6 tricks"),
        ("", "Us bid 20, 5 tricks, best trump Them", "took none"),
        ("", "Us bid 20, took 15, made it", "the bid of 20 was set"),
        ("", "Us bid 17, took 20", "not a bid in this game"),
        ("", "Us bid twenty three", '"23" is not a bid'),
        ("", "Us bid 20, took a hundred and twenty", "cannot have taken 120"),
        ("", "Us bid 20, Them bid 25", "cannot both be so"),
        ("", "Us took 20", "say who bid"),
        ("", "Thme bid 20", 'did you mean "Them"'),
        ("", "all passed", "the dealer must bid"),
        ("", "Us penalty", "no custom"),
        ("", "undo", "nothing to undo"),
        ("", "correct 1 Us bid 20, took 20", "no hand yet"),
        ("-r nova-scotia", "Us bid 20", "no auction"),
        ("-r spoil-five", "A 3, spoilt", "the pool was won"),
        ("-r table.toml", "Them bid 10, took 30", "only for a dealer who is stuck"),
        ("-r table.toml --scores 0,100", "Them bid 15, took 30", "Them must bid at least 20"),
    ],
)
def test_an_impossible_hand_is_refused_with_the_reason(pad, options, line, reason):
    kept = pad(options, line)
    assert kept["hands"] == [] and reason in kept["refused"][0]["reason"]


def test_the_sheet_tells_the_deal_and_the_rules_that_fire_or_bind(run):
    Path("table.toml").write_text(TABLE)
    lines = ["Kellys bid 20, took 15", "Murphys bid 25, took 30"]
    ran = run("score", "-r", "table.toml", *NAMES, "--scores", "60,0", typing=lines)
    assert "1 75 (+15) -20 (-20) Kellys 20, set 2 105 (+30) -30 (-10) Murphys 25" in ran.words
    assert 'House rule "skunk": Kellys lost 10.' in ran.words
    assert "Murphys must bid 20" in ran.words and "Hand 2: Kellys to deal" in ran.words


def test_four_names_are_players_in_two_sides(pad):
    kept = pad("-r pei --names Ann,Bea,Cal,Jack", "dealer Cal", "Jack bid 20, took 25")
    assert (kept["names"], kept["scores"]) == (["Ann & Cal", "Bea & Jack"], [5, 25])
    assert "Hand 2: Jack to deal" in kept["said"]


def test_a_hand_thrown_in_moves_the_deal_and_not_the_count(pad):
    assert "Hand 1: Them to deal" in pad("-r nova-scotia-125", "all passed")["said"]


def test_a_correction_scores_the_later_hands_afresh_and_can_be_undone(pad):
    lines = ["Us bid 20, took 25", "Them bid 20, took 20", "correct 1 Us bid 20, took 15"]
    assert pad("", *lines)["scores"] == [-10, 35]
    assert pad("", *lines[:2], "fix hand one: Us bid 20, took 15")["scores"] == [-10, 35]
    assert pad("", *lines, "undo")["scores"] == [35, 25]
    assert pad("", *lines, "undo", "undo")["scores"] == [25, 5]


def test_hands_after_a_corrected_win_are_kept_but_not_counted(pad):
    lines = ["Us bid 20, took 15", "Them bid 20, took 20", "correct 1 Us bid 20, took 20"]
    kept = pad("--scores 100,0", *lines)
    assert (kept["scores"], kept["winner"], len(kept["hands"])) == ([120, 10], 0, 1)
    assert pad("--resume", "correct 1 Us bid 20, took 15")["scores"] == [90, 35]


def test_a_correction_may_raise_a_question_about_a_later_hand(pad):
    lines = ["A 2, C 3", "A 2, B 3", "correct 1 A 4, C 1", "A B A B B"]
    kept = pad("-r irish-25", *lines)
    assert "In hand 2: Who took each trick" in kept["said"] and kept["scores"] == [25, 0, 5, 0]


def test_a_customs_penalty(pad):
    hand = "Us bid 20, took 20"
    kept = pad("-r table.toml", hand, "Them penalty renege")
    assert kept["scores"] == [20, 0] and 'Custom "renege": Them scored nothing' in kept["said"]
    assert pad("-r table.toml", f"{hand}, Us penalty for table talk")["winner"] == 1
    assert "Say which penalty" in pad("-r table.toml", hand, "Us penalty")["said"]


def test_a_series_runs_on_until_it_is_won(pad):
    sweep = "Us bid 30, took 30"
    kept = pad("-r table.toml --set match.target=30 --set house_rules.up-you-go.enabled=false",
               sweep, "Them bid 30, took 30", sweep, sweep)  # fmt: skip
    assert (kept["matches_won"], kept["series_winner"]) == ([2, 1], 0)
    assert [hand["match"] for hand in kept["hands"]] == [1, 2, 3]
    assert "the match is over" in kept["refused"][0]["reason"]
    assert pad("--resume", "again", sweep)["matches_won"] == [1, 0]


def test_another_hand_is_no_answer(pad):
    kept = pad("", "Us bid 20, set", "Them bid 25, took 25", "15")
    assert kept["scores"] == [-20, 15] and len(kept["refused"]) == 1


def test_a_name_may_be_typed_without_its_accents(pad):
    assert pad("--names Zoë,Seán", "sean bid 20, zoe 10")["scores"] == [10, 20]


def test_a_question_left_unanswered_is_told(pad):
    kept = pad("", "Us bid 20, 3 tricks")
    assert kept["hands"] == [] and "who had the best trump" in kept["refused"][0]["reason"]


@pytest.mark.parametrize("names", ["Ann", "Ann,ann", "O'Neil,O’Neil", "Ann,"])
def test_names_that_a_line_could_not_tell_apart(run, names):
    assert run("score", "--names", names).status == 2


def test_in_words_for_a_screen_reader(run, monkeypatch):
    monkeypatch.setenv("ACCESSIBLE", "1")
    ran = run("score", *NAMES, typing=["Kellys bid 20, took 15"])
    assert "Hand 1: Murphys +15; Kellys -20. Scores: Murphys 15; Kellys -20." in ran.words


def test_us_and_them_may_be_we_and_they(pad):
    assert pad("", "we bid 20, took 25", "they bid 25 and took 30")["scores"] == [25, 35]


@pytest.mark.parametrize(
    ("names", "lines", "scores"),
    [
        ("Pat Jr.,Pat Sr.", ["pat jr bid 20, 4 tricks, best trump Pat Sr."], [20, 10]),
        ("Pat,Pat Jr.", ["Pat Jr. deals", "Pat bid 20, Pat Jr. 10"], [20, 10]),
        ("Hearts,Diamonds", ["Hearts bid 20, Diamonds 10"], [20, 10]),
        ("Hearts,Diamonds", ["Hearts bid 20 in diamonds and took 25"], [25, 5]),
        ("Hearts,Diamonds", ["Hearts bid 20 diamonds, took 25"], [25, 5]),
        ("Hearts,Diamonds", ["Diamonds bid 20, 3 tricks, hearts trump", "Diamonds"], [10, 20]),
        ("Us,The Diamonds", ["Us bid 20, diamonds 10"], [20, 10]),
        ("120 Club,5 of Hearts", ["120 bid 20, 5 of Hearts 5"], [25, 5]),
        ("120 Club,45", ["45 bid 20, took 25", "correct 120 Club bid 20, took 30"], [30, 0]),
        ("120 Club,45", ["120 Club bid 20, took 25", "correct 45 bid 20, took 30"], [0, 30]),
        ("1,2", ["1 bid 20, took 2, best trump 2", "correct 1 2 bid 20, 1 10"], [10, 20]),
        ("Team,Team 10", ["Team 10 bid 20, took 20, Team 10"], [10, 20]),
        ("Set,Down East", ["Set bid 20, went set, Down East 20"], [-20, 20]),
        ("Dealer Dan,Big Deals", ["Dealer Dan deals", "Dealer Dan bid 20, took 25"], [25, 5]),
        ("Change Makers,Q", ["Change Makers bid 20, 3 tricks", "Q"], [-20, 15]),
        ("Us,Took", ["Us bid 20, took 25", "Took bid 20, took 20"], [35, 25]),
        ("Nobody,Undo", ["Undo bid 20, 3 tricks", "nobody"], [15, -20]),
        ('"Smith, J.",Mary & Joe', ["Smith, J. bid 20, mary and joe 10"], [20, 10]),
        ("Us,Twenty", ["Us bid twenty, “Twenty” five"], [25, 5]),
    ],
)
def test_any_name_that_a_person_or_team_has(run, names, lines, scores):
    kept = run("score", "--names", names, "--json", typing=lines).json
    assert (kept["scores"], kept["refused"]) == (scores, [])
    assert run("score", "--resume", "--json").json == kept


def test_a_word_that_could_be_the_name_or_the_suit_is_not_guessed_at(pad):
    kept = pad("--names Hearts,Diamonds", "Hearts bid 20 diamonds took 10")
    assert kept["hands"] == [] and "the name or the trump suit" in kept["refused"][0]["reason"]


@pytest.mark.parametrize(("reply", "winner"), [("one", 0), ("the third trick", 1), ("3rd", 1)])
def test_a_trick_may_be_named_in_words(pad, reply, winner):
    line = "best trump A with the five, order A B A B B"
    assert pad("-r irish-41 --scores 30,40,0,0", line, reply)["winner"] == winner


@pytest.mark.parametrize("options", [(), ("--plain",)])
def test_the_sheet_has_the_earlier_matches(run, options):
    lines = ["Murphys bid 20, took 25", "again", "Kellys bid 20, took 30", "again", "sheet"]
    ran = run("score", *NAMES, "--scores", "100,0", *options, typing=lines)
    won, left = ran.out.partition("Match 1: won by Murphys")[2].split("Match 2: not finished")
    assert "+25" in won and "+30" in left
