import json
from itertools import combinations
from typing import get_args

import pytest
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.engine.actions import Discards
from fortyfives_rules.engine.events import AnyEvent


def test_actions_and_events():
    assert ff.to_json(ff.NameTrump("S")) == {"type": "name_trump", "suit": "S", "text": "trump S"}
    assert ff.to_json(ff.events.Called(2, ff.Bid(20), False)) == {
        "type": "called",
        "seat": 2,
        "call": {"type": "bid", "bid": "20", "text": "bid 20"},
        "stuck": False,
    }
    with pytest.raises(TypeError):
        ff.to_json(ff.Game(ff.load()))


def test_a_view_gives_the_limits_of_a_discard_and_lists_any_other_choice():
    game = ff.Game(ff.load(), 1, dealer=3, cards=["5S JS AH AS KS", "", "", ""])
    view = ff.to_json(game.view(0))
    assert view["hand"] == ["5S", "JS", "AH", "AS", "KS"]
    assert view["events"][1]["hands"] == [view["hand"], [], [], []]
    assert [each["text"] for each in view["legal_actions"]][:2] == ["pass", "bid 15"]
    for move in ("bid 20", "pass", "pass", "pass", "trump S"):
        game.apply(move)
    view = ff.to_json(game.view(0))
    assert view["discard"] == {"cards": view["hand"], "must_go": [], "fewest": 3, "most": 7}
    assert view["contract"]["needs"] == 20


@pytest.mark.parametrize("seed", range(15))
def test_everything_in_a_match_is_plain(seed):
    game, player = ff.Game(random_rules(seed), seed, max_deals=2), ff.bot("random", seed)
    while game.outcome is None:
        view = game.view(game.turn)
        action = ff.to_json(player.choose(view))
        for table in (action, ff.to_json(view), *map(ff.to_json, game.apply(action["text"]))):
            assert json.loads(json.dumps(table)) == table


def test_every_kind_of_event_is_one_that_mypy_makes_consumers_handle():
    assert {kind.__name__ for kind in get_args(AnyEvent)} == set(ff.events.__all__) - {"Event"}


def test_the_narrator_says_what_the_terminal_does(run):
    ran = run("play", "nova-scotia", "--watch", "--seed=1", "--no-reactions", "--save=m.toml")
    game = ff.load_match("m.toml")
    narrator = ff.Narrator(game.rules, ["Ann", "Bea", "Cal", "Dot"])
    told = [line for event in game.events for line in narrator.tell(event.seen_by(None))]
    assert told == [line for line in ran.out.partition("Saved in")[0].splitlines() if line][1:]


def test_discards_are_found_by_number_without_being_listed():
    cards = ff.load().deck[:7]
    expected = [ff.Discard(some) for size in (2, 3, 4) for some in combinations(cards, size)]
    discards = Discards(cards, 2, 4)
    assert discards[:] == list(discards) == expected and discards[-1] == expected[-1]
    assert expected[5] in discards and ff.Discard(cards[:1]) not in discards


def test_every_kind_of_action_is_public():
    assert {kind.__name__ for kind in get_args(ff.Action)} - set(ff.__all__) == set()
