"""Writes `bots/match_table.txt`: `python fitting/match_table.py`, about two minutes.

The auction is solved at every score at once, for players who know only their hand's strength.
Arrays are by score and then by grade of hand, and chances are those of the dealer's side.
"""

from itertools import product

import numpy as np
from deals import by_trump

import fortyfives_rules as ff
from fortyfives_rules.bots.expert.kernel.bits import Floats, Ints
from fortyfives_rules.bots.expert.kernel.playout import play_out
from fortyfives_rules.bots.match_chances import POINTS_WORTH, STEPS, TABLE_FILE, TO_GO, hand_points
from fortyfives_rules.rules.bidding import Auction
from fortyfives_rules.rules.ruleset import Rules
from fortyfives_rules.rules.scoring import PlayedHand
from fortyfives_rules.terms import TRICKS

GRADES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.78, 0.85, 0.91, 0.95, 0.98)  # Of all hands.
MOST_OVER, MOST_SHORT = 24, 66  # The scores that are solved, in steps from the target.
DEALS, ROUNDS = 400_000, 90
TEMPERATURE = 0.002  # A call that is worse by this chance of the match is made e times less often.
LEARNING = 0.12
LONG_SHOT = 0.2  # Nobody raises with less chance than this.


def grades_and_effects(rules: Rules) -> tuple[Floats, Floats]:
    """How common each grade is, and by seat and grade, its part in each outcome's chance.

    Seats count from the bidder, and an outcome is the steps of points that its side takes.
    """
    rng, strengths, outcomes = np.random.default_rng(0), [], []
    for tables, hands, guesses, strength in by_trump(rules, DEALS, rng, earned=False):
        winners, nothing = np.empty((len(hands), TRICKS), np.int64), np.zeros(0, np.int64)
        play_out(
            table=tables.play,
            trumps=tables.trumps,
            teams=np.arange(rules.players)[None] % 2,
            leader=0,
            bidder=0,
            called=np.zeros(1, np.int64),
            due=-1,
            deals=hands,
            guesses=guesses,
            script=nothing,
            seed=0,
            plays=np.empty((len(hands), TRICKS * rules.players), np.int64),
            winners=winners,
            fits=np.zeros(0),
        )
        outcomes.append((winners % 2 == 0).sum(axis=1) + (hands.argmax(axis=1) % 2 == 0))
        strengths.append(strength)
    every = np.concatenate(strengths)
    graded = np.eye(len(GRADES) + 1)[np.quantile(every, GRADES).searchsorted(every)]
    shares, rows = graded.mean(axis=(0, 1)), graded.reshape(DEALS, -1)
    wanted = rows.T @ np.eye(STEPS + 1)[np.concatenate(outcomes)]
    effects = np.linalg.lstsq(rows.T @ rows, wanted, 1e-9)[0].reshape(rules.players, -1, STEPS + 1)
    usual = shares @ effects
    effects -= usual[:, None]
    effects[0] += usual.sum(axis=0)
    return shares, effects


class Match:
    def __init__(self, rules: Rules) -> None:
        assert rules.bidding is not None and rules.ending.target is not None
        self.rules, self.contracts, self.step = rules, rules.bidding.contracts, rules.scoring.trick
        self.shares, self.effects = grades_and_effects(rules)
        self.target, self.to_go = rules.ending.target, np.arange(-MOST_OVER, MOST_SHORT + 1)
        self.chances = np.full(len(self.to_go) ** 2, 0.5)
        self.endings = [[self._endings(side, it.place) for it in self.contracts] for side in (0, 1)]
        self.habits: dict[tuple[int, ...], Floats] = {}  # By the calls so far.

    def place(self, dealers: Ints, others: Ints) -> Ints:
        """Of the score at which the two sides have so many steps to go."""
        row, column = (np.clip(it, -MOST_OVER, MOST_SHORT) + MOST_OVER for it in (dealers, others))
        return row * len(self.to_go) + column

    def _endings(self, side: int, place: int) -> tuple[Ints, Ints, Ints]:
        """By score and outcome: the next score, any winner, and the dealers' net gain."""
        found = []
        for score in product((self.target - self.step * self.to_go).tolist(), repeat=2):
            before = self.rules.standing()._replace(scores=score, dealer=0)
            for steps in range(STEPS + 1):
                tricks, best = (steps - 1, side) if steps > 1 else (steps, 1 - side)
                winners = (side,) * tricks + (1 - side,) * (TRICKS - tricks)
                hand = PlayedHand(winners, best, side, self.contracts[place])
                after, scored = self.rules.settling.settle(before, hand)
                net = after.scores[0] - score[0] - after.scores[1] + score[1]
                found.append((*after.scores, -1 if scored.winner is None else scored.winner, net))
        ours, theirs, winner, nets = np.array(found).T.reshape(4, -1, STEPS + 1)
        following = self.place(*((self.target - it) // self.step for it in (theirs, ours)))
        return following, winner, nets

    def improve(self) -> None:
        """Look one hand further ahead, and move every habit towards the best answer."""
        opening = self.rules.auction(self.rules.standing(dealer=0))
        beliefs = [np.tile(self.shares, (len(self.chances), 1))] * self.rules.players
        self.chances = self._values(opening, (), beliefs)[0][0] @ self.shares

    def _values(self, auction: Auction, calls: tuple[int, ...], beliefs: list[Floats]) -> Floats:
        """By seat, the chance and then the worth of going on from here with each grade."""
        if not auction.waiting:
            return self._played(auction, beliefs)
        seat, bids = auction.waiting[0], auction.open_bids()
        ways = [*map(auction.bids, bids), *([] if auction.is_stuck() else [auction.passes()])]
        evenly = np.full((len(ways), *beliefs[0].shape), 1 / len(ways))
        habits, found, worths = self.habits.setdefault(calls, evenly), np.zeros(1), []
        for call, (way, habit) in enumerate(zip(ways, habits, strict=True)):
            belief = beliefs[seat] * habit + 1e-9 * self.shares
            often = belief.sum(axis=1, keepdims=True)
            after = [belief / often if at == seat else it for at, it in enumerate(beliefs)]
            values = self._values(way, (*calls, call), after)
            worths.append(values[seat, 1] * (-1 if seat % 2 else 1))
            own = values[seat] * habit
            values *= often
            values[seat] = own
            found = found + values
        for call, bid in enumerate(bids):
            making = self.effects[0, :, (bid.needs or 0) // self.step :].sum(axis=1)
            if bid.place > 0:
                worths[call] -= making < LONG_SHOT
        odds = np.exp(np.maximum((np.array(worths) - np.max(worths, axis=0)) / TEMPERATURE, -30))
        habits += LEARNING * (odds / odds.sum(axis=0) - habits)
        return found

    def _played(self, auction: Auction, beliefs: list[Floats]) -> Floats:
        assert auction.bidder is not None and auction.high is not None
        following, winner, net = self.endings[auction.bidder % 2][auction.high.place]
        chances = np.where(winner < 0, 1 - self.chances[following], winner == 0)
        both = np.array([chances, chances + POINTS_WORTH * net / hand_points(self.rules)])
        effects = np.roll(self.effects, auction.bidder, axis=0)
        parts = np.array([both @ effect.T for effect in effects])
        usual = np.einsum("pksg,psg->pks", parts, np.array(beliefs))
        values: Floats = parts + (usual.sum(axis=0) - usual)[..., None]
        return values


def table(rules: Rules) -> Ints:
    match = Match(rules)
    for _ in range(ROUNDS):
        match.improve()
    chances = match.chances[match.place(np.array(TO_GO)[:, None], np.array(TO_GO))]
    return np.rint(100 * np.log(chances / (1 - chances))).astype(int)


if __name__ == "__main__":
    np.savetxt(TABLE_FILE, table(ff.load("merrimack-valley")), "%5d", delimiter="")
