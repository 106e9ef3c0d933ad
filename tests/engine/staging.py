"""Games with chosen cards. The last seat deals, so seat 0 speaks and leads first."""

import pytest
from internals import Stack, StackedPack, from_pack, read_cards

import fortyfives_rules as ff


def staged(name, overrides=None, hands=None, turned="", kiddie="", scores=None):
    rules, stacks = ff.load(name, overrides), {}
    if hands:
        stacks[1] = Stack([*map(read_cards, hands)], read_cards(kiddie), read_cards(turned))
    return from_pack(
        rules, StackedPack(1, stacks), rules.standing(scores, dealer=rules.players - 1), 10
    )


def run(game, moves):
    """Make the comma-separated moves, and return all that followed."""
    return [event for move in moves.split(",") for event in game.apply(move)]


def offered(game):
    return [str(action) for action in game.legal_actions()]


def only(kind, events):
    return [event for event in events if type(event) is kind]


def refuses(game, move, why):
    with pytest.raises(ff.IllegalMoveError, match=why):
        game.apply(move)


def finish_hand(game):
    played = game.hands_played
    while game.hands_played == played:
        events = game.apply(game.legal_actions()[0])
    return only(ff.events.HandScored, events)[0]
