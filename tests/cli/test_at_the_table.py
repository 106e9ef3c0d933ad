"""What the table offers around the moves themselves."""

import os
from pathlib import Path

import pytest
from internals import deals, read_record, saved_matches
from terminal import Terminal
from test_playing import ann_to, cut, own_moves

import fortyfives_rules as ff
from fortyfives_rules.english.glossary import GLOSSARY, meaning

needs_a_terminal = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
# In the typed match Ann has bid 20 and taken four tricks, and loses the last.
LAST_CARD = "play 9D"


@pytest.mark.parametrize("spare", [[], [""], ["no"], ["#2", "yes"]])
def test_another_match_is_offered_and_may_be_declined(run, spare):
    ran = run(*ann_to(LAST_CARD), typing=["9d", *spare])
    assert ran.status == 0 and "Another match?" in ran.out and "Saved in m.toml" in ran.out
    assert [path.name for path in saved_matches()] == ["m.toml"]


def test_another_match_has_the_same_table_and_its_own_file(run):
    assert run(*ann_to(LAST_CARD), typing=["9d", "yes"]).status == 0
    second, first = map(read_record, saved_matches())
    assert first.game.outcome.winner == 0 and second.game.scores == (0, 0)
    assert (second.seats, second.game.rules) == (first.seats, first.game.rules)
    assert deals(second.game)[0].dealer == 0 and second.game.seed != first.game.seed


def test_only_a_first_match_points_to_the_lesson_and_the_steady_bot(run):
    assert "learn" not in run("play", "--watch", "--bots=random", "-r", "nova-scotia").out
    first = run("play", "-r", "pei").out
    assert "learn -r pei" in first and "--bots steady" in first
    assert "learn" not in run("play").out


def test_score_is_the_sheet_and_last_is_every_trick(run):
    ran = run(*ann_to(LAST_CARD), typing=["last", "9d", "score"])
    assert "Trick 1: Ann five of hearts, Bea two of hearts." in ran.words
    assert "Trick 4: Ann king of hearts, Bea six of spades." in ran.words
    assert "Trick 5" not in ran.words and "Bids: Ann 20." in ran.out
    assert "Hand 1: Ann +25; Bea +5. Bid: Ann 20." in ran.out


@needs_a_terminal
def test_the_bids_and_the_sheet_on_the_screen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = Terminal(*ann_to(LAST_CARD), "--pace", "0.01")
    assert "─ Bids: Ann 20, Bea passed ─" in table.text
    for line in ("9d", "score"):
        table.type(line)
    assert "1 25 (+25) 5 (+5) Ann 20" in " ".join(table.text.split())
    for line in ("", "perhaps"):
        table.type(line)
    assert "Please answer yes or no" in table.text
    table.type("")
    assert table.over and table.child.exitstatus == 0


def test_a_forced_card_is_played_unasked_and_undo_goes_back_past_it(run):
    command = ann_to("play KH")
    typed = Path("typed.toml")
    typed.write_text(typed.read_text().replace("match.target = 25", "match.target = 120"))
    ran = run(*command, "--play-forced", typing=["kh", "undo"])
    assert "Ann played the nine of diamonds" in ran.out and own_moves(0)[-1] == "play AH"


def test_a_finished_match_stands(run):
    ran = run(*ann_to(LAST_CARD), typing=["9d", "undo"])
    assert "a finished match stands" in ran.words and ff.load_match("m.toml").outcome.winner == 0


@pytest.mark.parametrize(("answer", "made"), [("yes", []), ("no", ["bid 20"]), ("", ["bid 20"])])
def test_at_one_keyboard_an_undo_needs_the_others_consent(run, answer, made):
    ran = run(
        *cut("typed-auction.toml", '"Ann: bid', "human,human"), typing=["", "20", "undo", answer]
    )
    assert "Ann asks to take back their last move. Bea, do you allow it?" in ran.words
    assert own_moves(0) == made


def test_among_several_people_only_the_last_card_is_played_unasked(run):
    # Bea's only trump is forced, which Ann is not to learn from a missing hand-over.
    run(*cut("typed-auction.toml", '"Bea: play 2H', "human,human"), "--play-forced")
    assert "play 2H" not in own_moves(1)
    Path("m.toml").unlink()
    run(*cut("typed-auction.toml", f'"Ann: {LAST_CARD}', "human,human"), "--play-forced")
    assert ff.load_match("m.toml").outcome.winner == 0


def test_the_pace_stretches_every_pause(run, monkeypatch):
    def pauses(*pace):
        slept = []
        monkeypatch.setattr("time.sleep", slept.append)
        monkeypatch.setattr("sys.stdout.isatty", lambda: True)
        run("play", "nova-scotia", "--watch", "--plain", "--bots=random", "--seed=1", *pace)
        return sum(slept)

    usual = pauses()
    assert usual > 0 == pauses("--fast")
    assert (pauses("--pace", "Slow"), pauses("--pace", "0.5")) == (2 * usual, usual / 2)


@pytest.mark.parametrize("options", ["snail", "-1", "nan", "99", "slow --fast"])
def test_a_bad_pace_starts_no_match(run, options):
    ran = run("play", "--pace", *options.split())
    assert ran.status == 2 and "--pace" in ran.err and not saved_matches()


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("tricks", "Trick: One card from each player."),
        ("what is a kitty", "Kitty: Cards dealt face down"),
        ("renege", "when a lower trump is led. At this table:"),
        ("rob", "Rob: Take the turned card"),
        ("undo", "undo: take back your last move"),
    ],
)
def test_help_explains_a_word(run, word, answer):
    assert answer in run(*ann_to("bid"), typing=[f"help {word}"]).words


def test_no_word_of_the_glossary_hides_another():
    for term, text in GLOSSARY.items():
        assert all(text in meaning(name) for name in term.split(", ")), term


def test_a_review_is_offered_once_the_match_is_over(run):
    pytest.importorskip("numba")
    ran = run(*ann_to(LAST_CARD), typing=["review", "9d", "review"])
    early, late = ran.words.split('Type "review" to see', 1)
    assert "waits until the match is over" in early and "mistake" in late


@pytest.mark.parametrize("asked", ["what is trump?", "What's trump", "what does trump mean?"])
def test_a_question_about_a_word_is_answered(run, asked):
    for command in ("play", "learn"):
        words = run(command, "--seed", 1, typing=[asked]).words
        assert f"{GLOSSARY['Trump']}. At this table:" in words


@pytest.mark.parametrize(
    ("said", "heard"),
    [("I pass", "You passed"), ("I'll bid thirty", "You bid 30"), ("i bid 30", "You bid 30")],
)
def test_a_move_may_be_said_as_at_a_table(run, said, heard):
    assert heard in run("play", "--seed", 1, typing=[said]).out


@needs_a_terminal
def test_a_menu_number_stays_on_the_line_of_its_choice(run):
    Path("m.toml").write_text(
        'rules = "merrimack-valley"\nnames = ["A", "B", "C", "D"]\n[[deals]]\ndealer = "D"'
    )
    terminal = Terminal("play", "--resume", "m.toml", "--fast")
    assert all(f"{bid} (#{n})" in terminal.text for n, bid in enumerate([15, 20, 25, 30], start=2))
    terminal.type("quit")


@needs_a_terminal
def test_the_lessons_first_screen_still_says_how_to_leave():
    terminal = Terminal("learn")
    assert 'Type "skip"' in terminal.text
    terminal.type("quit")
