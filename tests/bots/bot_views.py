"""Views to put to the bots, chosen or met in play, and a quick expert to put them to."""

import pytest
from internals import Stack, StackedPack, from_pack, read_cards

import fortyfives_rules as ff

# Partners, trump named at once, no kiddie and no draw: the hands dealt are the hands played.
AS_DEALT = {"deal.kiddie": 0, "draw.who": "nobody", "play.trump_in": "any"}


def expert(seed=0, samples=12):
    """An expert that tries few deals, and so is quick."""
    pytest.importorskip("numba")
    from fortyfives_rules.bots.expert import Expert

    return Expert(seed, samples)


def view_after(moves, hands, name="merrimack-valley", overrides=None, turned="", scores=None):
    """What the seat to act sees after the comma-separated moves. The last seat deals."""
    rules = ff.load(name, overrides)
    cards = [list(read_cards(hand)) for hand in hands]
    named = {card for hand in cards for card in hand} | set(read_cards(turned))
    spare = [card for card in reversed(rules.deck) if card not in named]
    for hand in cards:
        hand += [spare.pop(0) for _ in range(5 - len(hand))]
    stack = Stack(cards, spare[: rules.table.kiddie], read_cards(turned), [()] * len(hands))
    standing = rules.standing(scores, dealer=rules.players - 1)
    game = from_pack(rules, StackedPack(1, {1: stack}), standing, 10)
    for move in filter(None, moves.split(",")):
        game.apply(move)
    return game.view(game.turn)


def turns(rules, seed, player, deals=1):
    """The game before each of the player's moves, which it makes for every seat."""
    game = ff.Game(rules, seed, max_deals=deals)
    while game.outcome is None:
        yield game
        game.apply(player.choose(game.view(game.turn)))
