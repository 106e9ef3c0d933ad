"""A browser is sent nothing that its seat may not know, in words or in any drawing."""

import re
import secrets
from random import Random

import jinja2
import pytest
from internals import ALL_CARDS, Pack, deals, in_symbols, in_words, moves
from playing import Player, own_game, saved, seat_everyone, set_seconds

import fortyfives_rules as ff
from fortyfives_rules.engine import events

SPELLINGS = {spell(card): card for card in ALL_CARDS for spell in (str, in_words, in_symbols)}
MENTION = re.compile(rf"(?<![\w.])({'|'.join(SPELLINGS)})(?!\w)")
SEED = 45
GAMES = [
    ("merrimack-valley", 4, "auction.bids = [15, 20, 25, 30, 'blind']\n"
     "auction.contracts.blind = { needs = 30, if_made = 60, blind = true }"),
    ("nova-scotia-five", 5, ""),
    ("irish-25", 3, ""),
    ("spoil-five", 3, ""),
]  # fmt: skip


def mentioned(html):
    # The menu of cards to call is every card but one's own, and who may trump in is a rule.
    html = re.sub(r'<option.*?</option>|<defs>.*?</defs>|or trump with .*?"', "", html, flags=re.S)
    return {SPELLINGS[it] for it in MENTION.findall(html)}


def seen(deal, seat):
    """One's own cards, and those whose place everyone knows."""
    cards = set()
    for event in deal.events:
        match event:
            case events.Dealt(hands=hands, unseen=unseen) if seat is not None:
                cards |= set(() if seat in unseen else hands[seat])
            case events.Received() | events.Looked() if event.seat == seat:
                cards |= set(event.cards)
            case events.Played() | events.Turned() | events.Announced():
                cards.add(event.card)
            case events.Shown():
                cards |= set(event.cards)
    return cards


def known(deal, seat):
    return seen(deal, seat) | {deal.called}


class Twins:
    """Two tables that make the same moves, and differ only in cards that one seat has not seen."""

    def __init__(self, served, monkeypatch, extends, players, rules):
        self._served = served
        self._game_id = own_game(f"table.players = {players}\n{rules}", extends)
        self._rules = ff.load("ours")
        self._swaps, deck = {}, Pack.deck
        monkeypatch.setattr(Pack, "deck", lambda *args: [*map(self._swapped, deck(*args))])
        monkeypatch.setattr(secrets, "randbits", lambda bits: SEED)
        set_seconds(monkeypatch, away_after=1000)

    def pages(self, seat, tricks):
        """All that the seat is sent at each table, until so many tricks have been played."""
        self._swaps, game, bot = {}, ff.Game(self._rules, SEED), ff.bot("standard")
        while not game.hands_played and len(deals(game)[-1].tricks) < tricks:
            game.apply(bot.choose(game.view(game.turn)))
        first = self._sent(game, seat)
        self._shuffle_unseen(game, seat)
        return first, self._sent(game, seat)

    def _swapped(self, card):
        return self._swaps.get(card, card)

    def _typed(self, action):
        if isinstance(action, ff.Call):  # The same card is called, and another may hold it.
            return str(action)
        return MENTION.sub(lambda it: str(self._swapped(SPELLINGS[it[0]])), str(action))

    def _shuffle_unseen(self, game, seat):
        in_sight = [seen(deal, seat) for deal in deals(game)]
        unseen = [card for card in self._rules.deck if not any(card in it for it in in_sight)]
        random = Random(SEED)
        for _ in range(80):
            one, other = random.sample(unseen, 2)
            before = self._swaps
            self._swaps = before | {one: self._swapped(other), other: self._swapped(one)}
            twin = ff.Game(self._rules, SEED)
            try:
                for _, action in moves(game):
                    twin.apply(self._typed(action))
            except ff.IllegalMoveError:  # Someone would have had to follow suit, say.
                self._swaps = before
        assert sum(card != other for card, other in self._swaps.items()) > len(unseen) / 2

    def _sent(self, game, seat):
        players = self._rules.players
        table = seat_everyone(self._served, self._game_id, players, players)
        watcher = Player(self._served.client(), table[0].at) if seat is None else table[seat]
        sent = []
        for number, (mover, action) in enumerate(moves(game), start=1):
            table[mover].look()
            assert table[mover].tap("move", move=self._typed(action), sure="yes").status_code == 204
            sent.append(watcher.look())
            if number % 8 == 0 or number == len(moves(game)):
                menu = ("", "/score", "/tricks", "/ranking", "/seats")
                sent += [watcher.client.get(watcher.at + page).text for page in menu]
        # Each table has an address and a stamp of its own, and a mark that is made from them.
        own = rf'{watcher.at}|{watcher.stamp.partition("-")[0]}|data-mark="\w+"'
        return [re.sub(own, "", page) for page in sent]


@pytest.mark.parametrize(("seat", "tricks"), [(1, 1), (None, 1), (2, 5)])
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game[0])
def test_a_seats_pages_do_not_change_when_hidden_cards_do(served, monkeypatch, game, seat, tricks):
    first, second = Twins(served, monkeypatch, *game).pages(seat, tricks)
    assert first == second


@pytest.mark.parametrize(
    ("template", "game", "secret"),
    [
        ("table/playing.html", GAMES[0], lambda game: game.view(2).hand[:1]),
        ("table/tricks.html", GAMES[2], lambda game: game.view(0).hand[:1]),
        ("table/playing.html", GAMES[1], lambda game: deals(game)[-1].teams.partner),
    ],
    ids=["a card on the table", "a card in the menu", "the partner"],
)
def test_a_planted_leak_is_caught_though_it_names_no_card(
    served, monkeypatch, template, game, secret
):
    render = jinja2.Template.render

    def leaking(self, *args, **facts):
        html = render(self, *args, **facts)
        if self.name != template:
            return html
        return f'{html}<circle r="{int.from_bytes(str(secret(saved().game)).encode())}"/>'

    monkeypatch.setattr(jinja2.Template, "render", leaking)
    first, second = Twins(served, monkeypatch, *game).pages(seat=1, tricks=1)
    assert first != second


@pytest.mark.parametrize(("extends", "players", "rules"), GAMES)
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
            for menu_page in (
                ("", "/score", "/tricks", "/seats", "/invite") if turns % 9 == 0 else ()
            ):
                more = watcher.client.get(watcher.at + menu_page).text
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
