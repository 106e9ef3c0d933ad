"""Everything that is sent in whole matches, against what the saved match says each seat knew."""

import re

import pytest
from playing import Player, own_game, saved, seat_everyone

from fortyfives_rules.cards import ALL_CARDS, in_symbols, in_words
from fortyfives_rules.engine import events
from fortyfives_rules.engine.game import deals

SPELLINGS = {spell(card): card for card in ALL_CARDS for spell in (str, in_words, in_symbols)}
MENTION = re.compile(rf"(?<![\w.])({'|'.join(SPELLINGS)})(?!\w)")
FACE = re.compile(r'<text x="7" y="41">(\w+)</text><use href="#(\w)"')


def mentioned(html):
    # The menu of cards to call is every card but one's own, and who may trump in is a rule.
    html = re.sub(r'<option.*?</option>|<defs>.*?</defs>|or trump with .*?"', "", html, flags=re.S)
    return {SPELLINGS[it] for it in (*MENTION.findall(html), *map("".join, FACE.findall(html)))}


def known(deal, seat):
    """One's own cards, and those that have been face up or named aloud."""
    cards = set()
    for event in deal.events:
        match event:
            case events.Dealt(hands=hands, unseen=unseen) if seat is not None:
                cards |= set(() if seat in unseen else hands[seat])
            case events.Received() | events.Looked() if event.seat == seat:
                cards |= set(event.cards)
            case events.Played() | events.Turned() | events.PartnerCalled() | events.Announced():
                cards.add(event.card)
    return cards


@pytest.mark.parametrize(
    ("extends", "players", "rules"),
    [
        ("merrimack-valley", 4, "auction.bids = [15, 20, 25, 30, 'blind']\n"
         "auction.contracts.blind = { needs = 30, if_made = 60, blind = true }"),
        ("nova-scotia-five", 5, ""),
        ("irish-25", 3, ""),
        ("spoil-five", 3, ""),
    ],
)  # fmt: skip
def test_a_browser_is_sent_no_card_partner_or_seed_that_its_seat_may_not_know(
    served, extends, players, rules
):
    table = seat_everyone(served, own_game(f"match.hands = 2\n{rules}", extends), players, players)
    watchers = {**dict(enumerate(table)), None: Player(served.client(), table[0].at)}
    partners_hidden = cards_seen = turns = 0
    while not table[0].is_over:
        game, turns = saved().game, turns + 1
        *earlier, deal = deals(game)
        played = {card for it in earlier for trick in it.tricks for card in trick.cards}
        shown = any(type(event) is events.PartnerShown for event in deal.events)
        for seat, watcher in watchers.items():
            sent = watcher.look()
            in_this_hand = f"Hand {deal.standing.hand_number} " in sent and "result-" not in sent
            may_know = known(deal, seat)
            if not in_this_hand and earlier:
                may_know |= known(earlier[-1], seat) | played
            assert mentioned(sent) <= may_know
            cards_seen += len(mentioned(sent))
            if deal.called and not shown and in_this_hand and seat != deal.teams.partner:
                assert not re.search(r"plate [^>]*partner|You are the partner", sent)
                partners_hidden += 1
            for aside in ("", "/score", "/tricks", "/seats", "/invite") if turns % 9 == 0 else ():
                more = watcher.client.get(watcher.at + aside).text
                assert mentioned(more) <= may_know | played
                sent += more
            assert str(game.seed) not in sent
        for player in table:
            if player.act():
                break
    assert cards_seen > 100
    assert bool(partners_hidden) == (extends == "nova-scotia-five")


def test_a_refusal_tells_nothing_of_other_hands(served):
    table = seat_everyone(served, "irish-25", 4)
    while not (mover := next((it for it in table if it.look() and it.choice()), None)):
        pass
    absent = [card for card in ALL_CARDS[:52] if str(card) not in mover.hand]
    answers = [mover.tap("move", move=f"play {card}").text for card in absent]
    assert len({MENTION.sub("", answer) for answer in answers}) == 1
