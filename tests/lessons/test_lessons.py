import re
from random import Random

import pytest
from internals import Style, library, saved_matches, standalone, to_toml
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.cards import read_suit
from fortyfives_rules.errors import UnreadableError
from fortyfives_rules.lessons import course, drills
from fortyfives_rules.lessons.controller import Lesson

TO_THE_DRILLS = ["skip"] * 3


def shown(drill):
    """The trump and the lead, read back from the learner's own text; and the cards."""
    trump, led = re.fullmatch(r"(\w+) are trump. The (.+) is led.", drill.position[0]).groups()
    return read_suit(trump), led, [*drill.cards]


def at_the_questions(seed=1):
    lesson = Lesson(ff.load(), ["Ann", "Bea", "Cal", "Dot"], Style.WORDS, seed)
    for command in (*TO_THE_DRILLS, "go-on"):
        lesson.send(command)
    return lesson


def winner(prompt):
    return prompt.cards[ff.load().trick_winner(prompt.cards, prompt.trump)]


def loser(prompt):
    return next(card for card in prompt.cards if card != winner(prompt))


@pytest.mark.parametrize("seed", range(8))
def test_card_drills_are_marked_as_the_referee_would_mark_what_is_shown(seed):
    rules, style = random_rules(seed), [*Style][seed % 2]
    for drill in drills.trick_drills(rules, Random(seed), style, 5):
        trump, _, cards = shown(drill)
        right = [n for n in range(len(cards)) if drill.is_right(f"#{n + 1}")]
        assert right == [rules.trick_winner(cards, trump)]
    for drill in drills.play_drills(rules, Random(seed), style, 5):
        trump, led, hand = shown(drill)
        legal = rules.legal_plays(hand, led, trump=trump)
        assert drill.is_right(" ".join(map(str, legal)))
        assert drill.is_right("all") == (len(legal) == len(hand))


def test_score_drills_follow_from_the_facts_given():
    rules = ff.load("merrimack-traditional", {"table.players": 2, "table.teams": "none"})
    asked = drills.score_drills(rules, Random(1), Style.WORDS, 8, ["Ann", "Bea"])
    assert len(asked) == 8
    for drill in asked:
        facts, who = drill.position[1], re.search(r"for (\w+)\?", drill.question)[1]
        tricks = sum(map(int, re.findall(rf"{who} took (\d)", facts)))
        took = 5 * tricks + 5 * (f"{who} played the best trump" in facts)
        bid = sum(map(int, re.findall(rf"{who} bid (\d+)", facts)))
        score = took if took >= bid else -bid
        assert drill.is_right(str(score)) and not drill.is_right(str(score + 5))
        assert drill.explanation[0].endswith(f"now {score}.")


def test_the_drills_reach_the_rules_that_trip_people():
    asked = drills.play_drills(ff.load(), Random(1), Style.WORDS, 12)
    reasons = " ".join(line for drill in asked for line in drill.explanation)
    assert "you may renege" in reasons and "you must follow suit" in reasons


def test_a_miss_comes_round_again_and_nonsense_is_no_miss():
    lesson = at_the_questions()
    for nonsense in ("answer", "answer #9", "answer #1 #2", "answer banana", "go-on", "dance"):
        with pytest.raises(UnreadableError):
            lesson.send(nonsense)
    first, asked = lesson.prompt, []
    while (prompt := lesson.prompt).id == "question":
        lesson.send(f"answer {winner(prompt) if asked else loser(prompt)}")
        assert (lesson.prompt.is_right, lesson.prompt.right_cards) == (
            bool(asked),
            (winner(prompt),),
        )
        asked.append(prompt)
        lesson.send("go-on")
    assert len(asked) == 6 and asked[-1].cards == first.cards
    assert lesson.marks == ["Who takes the trick: 4 of 5 right first time."]


def test_a_question_does_not_carry_its_answer():
    prompt = at_the_questions().prompt
    assert prompt.cards and (prompt.right_cards, prompt.explanation) == ((), ())


def test_a_lesson_carries_on_from_any_state_that_it_gave():
    lesson, names = at_the_questions(), ["Ann", "Bea", "Cal", "Dot"]
    for command in ("give-up", "go-on", "answer #1", "go-on", "skip", "go-on", "answer all"):
        lesson.send(command)
        assert Lesson(ff.load(), names, Style.WORDS, lesson.state).prompt == lesson.prompt


@pytest.mark.parametrize(
    "state", ["", "{}", '{"seed":1,"part":9}', '{"seed":1,"part":3,"replies":"rrrrrr"}']
)
def test_a_state_that_no_lesson_gave_is_refused(state):
    with pytest.raises(UnreadableError, match="begin it again"):
        assert Lesson(ff.load(), ["A", "B", "C", "D"], Style.WORDS, state).prompt


def test_the_saying_is_taught_only_where_it_is_true():
    def taught(overrides):
        return " ".join(course.the_ranking(ff.load(overrides=overrides), Style.SYMBOLS))

    assert "high in red, low in black" in taught({})
    ours = taught({"ranking.black_trumps": "A K Q 10 9 8 7 6 4 3 2"})
    assert "high in red" not in ours and "Q♣ 10♣ 9♣" in ours


def whole_lesson(run, ruleset):
    """Enter takes the advice, and is no answer to a drill."""
    ran = run("learn", "-r", ruleset, "--seed", 1, typing=[""] * 25 + ["skip"] * 3)
    assert ran.status == 0 and "That was a whole hand" in ran.out, ran.out
    assert ran.out.count("Question 1 of 5") == 3 and "That is the whole lesson" in ran.out
    assert "Hand 2" not in ran.out and not saved_matches()
    return ran


@pytest.mark.parametrize("name", library.bundled())
def test_every_bundled_game_is_taught_in_words(run, name):
    assert whole_lesson(run, name).out.isascii()


@pytest.mark.parametrize("seed", range(8))
def test_a_tables_own_rules_are_taught(run, tmp_path, seed):
    (tmp_path / "ours.toml").write_text(to_toml(standalone(random_rules(seed).settings)))
    assert "play -r ours.toml" in whole_lesson(run, "ours.toml").out


def test_a_drill_at_the_keyboard(run):
    lesson, asked = at_the_questions(), []
    for _ in range(5):
        asked.append(lesson.prompt)
        lesson.send("give-up")
        lesson.send("go-on")
    wrong, right = loser(asked[0]), [*map(winner, (*asked[1:], asked[0]))]
    typed = [*TO_THE_DRILLS, "rank", "help kitty", "rank stars", wrong, *right, "quit"]
    ran = run("learn", "--seed", 1, typing=typed)
    assert ran.status == 0 and "Highest first:" in ran.out and "Kitty: Cards dealt" in ran.out
    assert ran.out.count("Not quite") == 1 and "Question 1 of 5, again" in ran.out
    assert "Who takes the trick: 4 of 5 right first time." in ran.out
    assert "Part 6" not in ran.out


def test_quitting_the_first_hand_ends_the_lesson(run):
    ran = run("learn", "--seed", 1, typing=["skip", "skip", "", "save", "quit", "skip"])
    assert ran.status == 0 and "not being saved" in ran.out and "Part 4" not in ran.out


@pytest.mark.parametrize("reply", ["hint", "I don't know"])
def test_a_learner_who_is_stuck_is_given_the_answer_and_asked_again(run, reply):
    words = run("learn", "--seed", 1, typing=[*TO_THE_DRILLS, *[reply] * 5]).words
    assert words.count("Here is the answer") == words.count(" takes it: ") == 5
    assert "Question 1 of 5, again" in words


def test_the_lesson_says_when_each_duty_to_follow_holds():
    off_suit, trump = course.following_suit(ff.load())
    assert off_suit.startswith("When the card led is not a trump")
    assert trump.startswith("When a trump is led")


@pytest.mark.parametrize("name", library.bundled())
def test_the_kiddie_is_explained_where_there_is_one(name):
    rules = ff.load(name)
    has_one = bool(rules.bidding and rules.table.kiddie)
    assert any(text.startswith("Kiddie:") for text in course.the_game(rules)) == has_one


@pytest.mark.parametrize(("name", "must_bid"), [("merrimack-valley", True), ("pei", False)])
def test_the_lesson_says_when_only_a_bidder_can_win(name, must_bid):
    assert ("only for a side that made its bid" in course.the_game(ff.load(name))[-1]) == must_bid
