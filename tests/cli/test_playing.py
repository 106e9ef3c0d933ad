"""Matches played through the prompt, in words."""

import tomllib
from pathlib import Path

import pytest
from internals import SaveFile, matches_folder, moves, unfinished_matches

import fortyfives_rules as ff
from fortyfives_rules.table.reactions import ANGRY, LAUGHING, SAD, Reactions

HERE = Path(__file__).parent
SAMPLES = HERE.parent / "promises" / "format-1"


def cut(sample, first_move_left_out, humans):
    """A typed record, stopped before a move, as `play` arguments."""
    text = (SAMPLES / sample).read_text(encoding="utf-8")
    head, _, tail = text.partition("moves = [")
    Path("typed.toml").write_text(f"{head}moves = [{tail[: tail.index(first_move_left_out)]}]")
    return "play", "--resume", "typed.toml", "--bots", humans, "--save", "m.toml"


def ann_to(move):
    return cut("typed-auction.toml", f'"Ann: {move}', "human,random")


def bea_with_the_ace():
    return cut("typed-turn-up.toml", '"rob', "random,human,random,random")


def own_moves(seat):
    return [str(action) for mover, action in moves(ff.load_match("m.toml")) if mover == seat]


def test_a_golden_transcript(run):
    ran = run(
        "play", "-r", "pei-rec-hall", "--set=match.hands=1", "--watch", "--seed=1", "--bots=random"
    )
    assert ran.out == (HERE / "golden" / "one-hand.txt").read_text(encoding="utf-8")


def test_replay_shows_every_hand(run):
    ran = run("replay", SAMPLES / "typed-auction.toml")
    assert ran.out == (HERE / "golden" / "replay.txt").read_text(encoding="utf-8")


def test_reactions_alter_nothing_else(run):
    command = ("play", "--watch", "--seed", 4, "--bots", "random", "-r", "pei-rec-hall")
    lines = run(*command).out.splitlines()
    quiet = [line for line in lines if not line.startswith("Round the table")]
    assert quiet == run(*command, "--no-reactions").out.splitlines() != lines
    assert "".join(lines).isascii()


def test_who_reacts_and_how():
    rules = ff.load(overrides={"scoring.back_to_zero": 75})
    faces = Reactions(rules, seed=1)
    faces.to(ff.events.AuctionWon(2, rules.legal_bids()[0]))
    faces.to(ff.events.TrumpSet("S"))

    def trick(cards):
        return faces.to(ff.events.TrickWon(0, tuple(map(ff.Card, cards.split())), 0))

    def hand(scores, winners):
        score = rules.score_hand(
            scores=scores, trick_winners=winners, best_trump_side=None, bidder=0, bid=15
        )
        return faces.to(ff.events.HandScored(score, None, None))

    assert trick("5S 2S JS 3S") == {2: ANGRY}
    assert trick("5S JS 2S 3S") == hand([0, 0], [0] * 5) == {}
    assert hand([0, 70], [0, 0, 0, 0, 1]) == {0: LAUGHING, 1: SAD, 2: LAUGHING, 3: SAD}
    moods = hand([0, 0], [1] * 5)
    assert moods and all((mood == LAUGHING) == (seat % 2 == 1) for seat, mood in moods.items())


def test_the_common_options_are_flags(run):
    flags = "--players 3 --kitty 1 --classical --no-renege --no-thirty-for-sixty --back-to-zero 45"
    assert run("play", *flags.split(), "--target", 60, "--save", "m.toml").status == 0
    assert ff.load_match("m.toml").rules == ff.load(
        "merrimack-classical",
        {
            "table": {"players": 3, "teams": "none"},
            "deal.kiddie": 1,
            "play.renege": "none",
            "auction.bids": [15, 20, 25, 30],
            "scoring.back_to_zero": 45,
            "match.target": 60,
        },
    )


@pytest.mark.parametrize("reply", ["5h", "5♥", "Five of Hearts", "#1", "play # 1", "5 h"])
def test_ways_to_name_a_card(run, reply):
    run(*ann_to("play 5H"), typing=[reply])
    assert own_moves(0)[-1] == "play 5H"


@pytest.mark.parametrize(
    ("before", "reply", "words"),
    [
        ("bid", "17", "not a bid in this game"),
        ("bid", "30 for 60", "only over a bid of 30"),
        ("bid", "hold", "cannot hold"),
        ("bid", "#9", "no choice #9"),
        ("bid", "", "Type your move"),
        ("bid", "why ah", "trump number 3 whatever is trump"),
        ("bid", "rank", "rank spades"),
        ("bid", "rank clubs", "Trumps: five of clubs"),
        ("discard", "keep", "give the cards to keep"),
        ("play 5H", "save m.toml", "Saved, as it is"),
        ("trump", "stars", "not a suit"),
        ("discard", "none", "discard at least 3"),
        ("discard", "all", "keep at least 1"),
        ("play 5H", "2", "#2 for card number 2"),
        ("play 5H", "2s", "do not hold the two of spades"),
        ("play 5H", "\x1b[2J", "not a card"),
        ("play 5H", "why 9d", "You may play it: any card may be led"),
        ("play 5H", "hint", "Hint: play the"),
        ("play 5H", "rank", "Trumps: five of hearts, jack of hearts"),
        ("play 5H", "rules", "Each trick scores 5"),
        ("play 5H", "help", "why CARD"),
        ("play 5H", "help bagged", "the dealer is stuck, and must bid 15"),
        ("play 5H", "help zebra crossing", 'No rule was found for "zebra crossing"'),
        ("play 5H", "save", "Saved, as it is after every move, in m.toml"),
        ("play 5H", "save typed.toml", "already exists"),
        ("play JH", "last", "Ann five of hearts, Bea two of hearts. Ann took the trick"),
        ("play JH", "score", "Ann 0; Bea 0. Tricks: Ann 1; Bea 0."),
    ],
)
def test_a_reply_that_is_no_move_gets_an_answer_and_another_try(run, before, reply, words):
    command = ann_to(before)
    made = moves(ff.load_match("typed.toml"))
    ran = run(*command, typing=[reply])
    assert ran.status == 0 and words in ran.words and "\x1b" not in ran.out
    assert moves(ff.load_match("m.toml")) == made


def test_enter_takes_the_sensible_discard(run):
    run(*ann_to("discard"), typing=[""])
    assert own_moves(0)[-1] == "discard 8C 7C 3C 2C"


def test_undo_takes_back_the_last_move(run):
    run(*ann_to("bid"), typing=["30", "undo", "undo", "twenty five", "quit", "pass"])
    assert own_moves(0) == ["bid 25"]


def test_a_person_is_warned_before_giving_up_the_rob(run):
    ran = run(*bea_with_the_ace(), typing=["qh", "rob 8c"])
    assert "makes your ace the lowest trump" in ran.words and own_moves(1) == ["rob 8C"]
    Path("m.toml").unlink()
    run(*bea_with_the_ace(), typing=["qh", "yes"])
    assert own_moves(1) == ["play QH"]


def test_the_transcript_never_names_a_hidden_card(run):
    ran = run(*ann_to("play 5H"))
    assert not any(
        card in ran.out for card in ("two of hearts", "nine of spades", "king of diamonds")
    )


def test_a_house_rule_is_announced(run):
    rule = "house_rules.big-start={when={hand_number=1},then={min_bid=25}}"
    assert '"big-start": You and Cal may not bid below 25' in run("play", "--set", rule).words


def test_a_match_that_cannot_end_says_so(run):
    Path("m.toml").write_text("max_deals = 1\n" + (SAMPLES / "typed-turn-up.toml").read_text())
    assert "limit of deals" in run("replay", "m.toml").out


def test_resume_finds_the_latest_match_wherever_it_was_saved(run):
    assert run("play", "--resume").status == 1
    run("play", "--seed", 1)
    run("play", "--seed", 1)
    assert len(list(matches_folder().glob("*.toml"))) == 2
    first = run("play", "--seed", 2, "--names", "Zoë", "--save", "m.toml").out
    again = run("play", "--resume", "--fast").out
    again = again.replace("Carrying on from where the match was saved.\n", "")
    assert again.partition("Saved in")[0] == first.partition("Saved in")[0]


def test_a_finished_match_is_not_resumed(run):
    run(
        "play",
        "-r",
        "irish-25",
        "--seed",
        3,
        "--save",
        "m.toml",
        typing=["#1", "#2", "#3", "#4", "#5", "yes"] * 99,
    )
    assert ff.load_match("m.toml").outcome is not None
    assert "no unfinished match" in run("play", "--resume").err


def test_no_match_overwrites_another(run):
    Path("m.toml").write_text("precious")
    assert run("play", "--save", "m.toml").status == 2
    assert run("play", "--resume", "m.toml").status == 1
    assert Path("m.toml").read_text() == "precious"
    run("play", "--save", "n.toml")
    held = SaveFile(Path("n.toml"), new=False)
    assert "another window" in run("play", "--resume", "n.toml").err
    assert "another window" in run("play", "--resume").err
    held.close()
    assert sorted(path.name for path in Path().iterdir()) == ["m.toml", "n.toml"]


def test_a_typed_record_is_carried_on_in_a_copy(run):
    command = ann_to("bid")[:-2]
    typed = Path("typed.toml").read_text()
    run(*command, typing=["30"])
    assert Path("typed.toml").read_text() == typed
    assert len(list(matches_folder().glob("*.toml"))) == 1


def test_a_saved_match_is_rewritten_only_when_nothing_would_be_lost(run):
    run("play", "nova-scotia", "--seed", 1, "--save", "m.toml")
    saved = Path("m.toml").read_text()
    assert "won the match" in run("play", "--resume", "--watch").out
    assert Path("m.toml").read_text() == saved
    Path("m.toml").write_text(saved + "# Pat reneged!\n")
    run("play", "--resume", "m.toml", typing=["#1", "yes"])
    assert Path("m.toml").read_text() == saved + "# Pat reneged!\n"


@pytest.mark.parametrize("first", [[], ["--save", "old.toml"]])
def test_a_match_moved_elsewhere_is_not_resumed_from_where_it_was(run, first):
    run("play", *first, typing=["save new.toml"])
    assert [path.name for path in unfinished_matches()] == ["new.toml"]
    run("play", "--resume", "--save", "newer.toml")
    assert [path.name for path in unfinished_matches()] == ["newer.toml"]


def test_resuming_nothing_makes_no_folder(run):
    assert run("play", "--resume", "no/such.toml").status == 1
    assert not Path("no").exists()


def test_each_person_hears_the_trick_so_far_after_the_hand_over(run):
    ran = run(*cut("typed-turn-up.toml", '"3H"', "human,human,human,human"), typing=[""])
    heard = ran.out.partition("press Enter to see your cards")[2]
    assert all(f"{name} played the" in heard for name in ("Ann", "Bea", "Cal"))


def test_slips_at_the_rob_are_caught(run):
    ran = run(*bea_with_the_ace(), typing=["no", "rob as"])
    assert "just play a card" in ran.words and "the ace of trumps itself" in ran.words
    assert own_moves(1) == []


def test_a_record_cannot_have_code_imported(run):
    run("play", "--save", "m.toml")
    Path("m.toml").write_text(Path("m.toml").read_text().replace('"standard"', '"this:Bot"'))
    ran = run("play", "--resume", "m.toml")
    assert ran.status == 2 and "name it again" in ran.words and "Zen" not in ran.out
    assert run("play", "--resume", "m.toml", "--bots", "random").status == 0


def test_play_goes_on_when_saving_fails(run, monkeypatch):
    def filling_up(descriptor):
        if Path("m.toml").exists():
            raise OSError(28, "No space left on device")

    command = ann_to("play 5H")
    monkeypatch.setattr("os.fsync", filling_up)
    ran = run(*command, typing=["5h", "jh"])
    assert ran.out.count("no space left on device. Any earlier save is kept") == 1
    assert "Ann played the jack of hearts" in ran.out and "To carry on" not in ran.out
    assert own_moves(0)[-1].startswith("discard")


def test_a_watched_match_can_be_saved(run):
    ran = run("play", "--watch", "-r", "nova-scotia", "--seed", 1, "--save", "m.toml")
    assert "won the match" in ran.out and ff.load_match("m.toml").outcome.winner in (0, 1)


@pytest.mark.parametrize(
    ("options", "names", "played_by"),
    [
        ("--humans 2", "Player 1,Player 2,Cal,Dot", "human,human,standard,standard"),
        ("--names Bea --bots random", "Bea,Ann,Cal,Dot", "human,random,random,random"),
        ("--bots random,standard,random", "You,Bea,Cal,Dot", "human,random,standard,random"),
        (
            "--bots human,random,human,random --names X,Y",
            "X,Bea,Y,Dot",
            "human,random,human,random",
        ),
    ],
)
def test_seating(run, options, names, played_by):
    run("play", *options.split(), "--save", "m.toml")
    record = tomllib.loads(Path("m.toml").read_text())
    assert (record["names"], record["played_by"]) == (names.split(","), played_by.split(","))


@pytest.mark.parametrize(
    "options",
    [
        "--humans 5",
        "--watch --humans 1",
        "--names A,a",
        "--names A,B,C,D,E",
        "--bots random,random",
        "--bots genius",
        "--resume --seed 1",
    ],
)
def test_bad_usage_starts_no_match(run, options):
    assert run("play", *options.split()).status == 2
    assert not list(matches_folder().glob("*"))
