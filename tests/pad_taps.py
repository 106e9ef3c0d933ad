"""Two ways to drive a pad, and somebody who watches the engine play and taps what they saw."""

import html
import json
import random
import re
from dataclasses import asdict
from itertools import takewhile

from internals import MemoryStore, Picked, Typed, deals

import fortyfives_rules as ff
from fortyfives_rules.pad.controller import PadController
from fortyfives_rules.pad.pad import Pad


class Client:
    """A client of the pad's controller, which has no file and sees each prompt only as JSON."""

    def __init__(self, rules, names=None):
        self.store = MemoryStore()
        self.controller = PadController(self.store, Pad(rules, names))

    prompt = property(lambda self: json.loads(json.dumps(asdict(self.controller.prompt))))
    topic = property(lambda self: self.prompt["id"])
    question = property(lambda self: self.prompt["text"])
    sheet = property(lambda self: self.controller.sheet)
    scores = property(lambda self: [*self.sheet.standing.scores])

    @property
    def offered(self):
        prompt = self.prompt
        return [it["command"] for part in ("options", "unusual", "tools") for it in prompt[part]]

    def tap(self, *keys):
        for key in keys:
            self.controller.run(Picked(str(key), self.prompt["version"]))
        return self

    def type(self, *lines):
        for line in lines:
            self.controller.run(Typed(line))
        return self

    def reopened(self):
        return PadController(MemoryStore(self.store.text)).sheet


class Scorer:
    """The pad's page as a browser holds it, with only the taps that it offers."""

    def __init__(self, client, address):
        self.client, self.address = client, address
        self.reload()

    @classmethod
    def begin(cls, client, game="", names=(), **fields):
        fields |= {f"name{seat}": name for seat, name in enumerate(names)}
        answer = client.post("/pad/new", data={"game": game, **fields})
        assert answer.status_code == 303, answer.text
        return cls(client, answer.headers["location"])

    def reload(self):
        self.page = self.client.get(self.address).raise_for_status().text
        return self

    def send(self, key, **fields):
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', self.page))
        return self.client.post(self.address, data={"tap": key, **hidden, **fields})

    def tap(self, *keys):
        for key in map(str, keys):
            assert key in self.offered, (key, self.question, self.offered)
            answer = self.send(key)
            assert answer.status_code == 200, answer.text
            self.page = answer.text
        return self

    @property
    def offered(self):
        return [*map(html.unescape, re.findall(r'name="tap" value="([^"]*)"', self.page))]

    @property
    def answers(self):
        return [*takewhile(lambda key: key not in ("back", "undo", "more"), self.offered)]

    @property
    def topic(self):
        return re.search(r'data-topic="([^"]*)"', self.page)[1]

    @property
    def question(self):
        return _words(re.search(r'<h2 id="question"[^>]*>(.*)</h2>', self.page)[1])

    @property
    def scores(self):
        return [*map(int, re.findall(r'<b id="score-[^>]*>(.*)</b>', self.page))]

    @property
    def words(self):
        return _words(self.page)


def _words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def played(rules, seed, most_deals):
    rng, game = random.Random(seed), ff.Game(rules, seed=seed, max_deals=most_deals)
    while game.outcome is None:
        game.apply(rng.choice(game.legal_actions()))
    return deals(game)


def names_for(rules):
    return [f"P{seat}" for seat in range(rules.players)]


def was_thrown_in(deal):
    return any(type(move) is ff.ThrowIn for _, move in deal.moves)


def tap_deal(scorer, deal, in_tricks=False):
    """`scorer` has a `topic`, a `question`, the keys `offered`, and `tap`."""
    if was_thrown_in(deal):
        scorer.tap("thrown-in")
        return
    if deal.score is None:
        by_dealer = ("more", "dealer", deal.next_standing.dealer)
        scorer.tap(*["passed"] if "passed" in scorer.offered else by_dealer)
        return
    hand = deal.as_played()
    unusual = {"no-trump": hand.best_trump is None, "no-rob": hand.cannot_win, "recount": in_tricks}
    for _ in range(30):
        if due := [key for key in scorer.offered if unusual.get(key)]:
            scorer.tap(due[0])
            del unusual[due[0]]
        else:
            scorer.tap(_answer(scorer.topic, scorer.question, deal))
        if "more" in scorer.offered and not due:
            return
    raise AssertionError("the questions never ended")


def _answer(topic, question, deal):
    hand, rules = deal.as_played(), deal.rules
    winners, card = hand.trick_winners, hand.best_trump
    named = {int(seat) % rules.sides for seat in re.findall(r"P(\d)", question)}
    tricks = sum(map(winners.count, named))
    match topic:
        case "points":
            lines = [it for it in deal.score.lines if it.kind in ("tricks", "bonus")]
            return sum(line.points for line in lines if line.side in named)
        case "pool":
            taker = rules.pool.result(hand._replace(jinked=False)).taker
            return "spoilt" if taker is None else taker
        case "jink":
            return "no" if not hand.jinked else "made" if tricks == 5 else tricks
        case "order":
            return (*winners, "nobody")[int(re.search(r"\d", question)[0]) - 1]
        case "best-trump":
            return card.rank if card.suit == hand.trump else card
        case "no-rob":
            return hand.cannot_win[0]
    answer = {
        "bidder": hand.bidder,
        "bid": hand.contract,
        "partner": hand.partner,
        "tricks": tricks,
        "best-trump-side": hand.best_trump_side,
        "trump": hand.trump,
        "trick": hand.best_trump_trick,
    }[topic]
    return "nobody" if answer is None else answer
