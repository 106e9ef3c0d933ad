import pytest
from internals import SETTINGS, DiskLibrary, Editor, recipes, setting_words

import fortyfives_rules as ff
from fortyfives_rules.editor.answers import read_counts, typed_for
from fortyfives_rules.editor.draft import settings_in


def added(game, recipe, *turns):
    """A game's draft once the recipe is added with each of these sets of answers."""
    editor = Editor(DiskLibrary())
    editor.send("start", {"game": game})
    for numbers in turns or [{}]:
        answers = {f"{name}/text": str(value) for name, value in numbers.items()}
        editor.send(f"change?form=recipe&about={recipe}", answers | {"asked": [*numbers]})
    return editor.draft


@pytest.mark.parametrize(
    ("typed", "counts"),
    [
        ("4", [4]),
        ("5 or 6", [5, 6]),
        ("4-6", [4, 5, 6]),
        ("4 – 6", [4, 5, 6]),
        ("four, six or eight of us", [4, 6, 8]),
        ("between 3 and five", [3, 4, 5]),
        ("2, or 4 to 6", [2, 4, 5, 6]),
    ],
)
def test_numbers_of_players_as_people_type_them(typed, counts):
    assert read_counts(typed) == counts


@pytest.mark.parametrize("typed", ["lots", "1", "4-11", "4 or more", "up to 6", "4+", "9" * 900])
def test_numbers_of_players_that_are_not_guessed_at(typed):
    with pytest.raises(ff.FortyFivesError, match="give"):
        read_counts(typed)


@pytest.mark.parametrize(
    ("recipe", "said", "numbers"),
    [
        ("bagged-dealer", "we open at 15 but dealer is bagged at 20", {"opening": 15, "bid": 20}),
        ("no-coasting", "must bid twenty-five when on 100", {"bid": 25, "score": 100}),
        ("blind-bid", "a blind bid for 60", {"made": 60}),
        ("best-of", "best 3 out of 5", {"matches": 5}),
        ("skunk", "zero tricks loses ten", {"points": 10}),
        ("back-door", "-150 loses", {"depth": 150}),
    ],
)
def test_typed_numbers_go_in_their_blanks(recipe, said, numbers):
    assert typed_for(recipes()[recipe], said) == numbers


def test_a_bid_joins_the_games_own_bids_at_its_rank():
    auction = added("newfoundland-120s", "blind-bid", {"bid": 25, "made": 50}).rules.settings[
        "auction"
    ]
    assert auction["bids"] == [20, 25, "blind 25", 30]
    assert auction["contracts"]["blind 25"]["if_made"] == 50


def caps(draft):
    return [rule["then"].get("cap") for rule in draft.rules.settings["house_rules"].values()]


def test_a_recipe_goes_beside_a_rule_of_its_kind_and_is_never_added_twice():
    turns = {"score": 100}, {"score": 110}, {"score": 100}
    assert caps(added("newfoundland-120s", "defenders-stop", *turns)) == [115, None, 100, 110]


def test_a_recipe_replaces_a_rule_of_its_kind_when_told_to():
    editor = Editor(DiskLibrary())
    editor.send("start", {"game": "newfoundland-120s"})
    question = editor.send("ask?form=recipe&about=defenders-stop").groups[0].fields[-1]
    assert "already has a rule of this kind" in question.text and "115" in question.text
    answers = {"score/text": "110", "replacing/pick": "true", "asked": ["score", "replacing"]}
    editor.send("change?form=recipe&about=defenders-stop", answers)
    assert caps(editor.draft) == [None, 110]
    assert editor.draft.resolved.diagnostics == []


def test_a_recipe_for_one_number_of_players_leaves_the_others():
    games = added("merrimack-valley", "three-pairs").games
    assert {count: game.sides for count, game in games.items()} == {4: 2, 6: 3}


def test_a_skunk_can_be_played_without_bidding():
    rules = added("nova-scotia", "skunk", {"points": 5}).rules
    assert rules.score_hand(trick_winners=[0] * 5, best_trump_side=None).scores == (25, -5)


def test_someones_words_are_not_a_template():
    text = 'Losers pay $1, "$text" [each].'
    assert (
        added("pei", "stakes", {"text": text}).rules.settings["customs"]["stakes"]["text"] == text
    )


def test_every_choice_offered_is_a_value_of_its_setting():
    for key, each in setting_words().items():
        for value in each.choices.values():
            assert [*settings_in({key: value})] == [SETTINGS[key].path]
