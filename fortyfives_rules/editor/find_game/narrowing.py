"""Which games still fit a person's answers.

The likeliest game that fits is set against its rivals: first the other bundled games, and then
every game that is one change away. A question offers the likeliest of their answers, so a definite
reply always leaves some game that fits it.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from math import prod
from typing import NamedTuple

from ...rules.ruleset import Rules
from ...situations.kinds import Routine, Situation
from .alternatives import Change, changed, changes_to, odds_of, setting_changed
from .choosing import MOST_VALUES_OFFERED, Candidate, Chooser
from .rulings import CANNOT, DEPENDS, Question

MOST_QUESTIONS = 40
_ASKED_FIRST = ("table.players", "table.teams", "trump.chosen_by")
_MOST_RIVALS, _MOST_PAIRED, _MOST_TIMES_ASKED = 40, 8, 3
_CLOSE = 0.3  # A rival with these odds is told apart before any small change is looked for.
_FAR_BEHIND = 1e-4
_TURNED_DOWN = 0.1  # The odds left to a game whose answer was offered, and not chosen.


class Reply(NamedTuple):
    question: Question
    ruling: str | None  # None if it was none of those offered, or the person is unsure.
    is_unsure: bool = False

    def goes_against(self, rules: Rules) -> bool:
        return self.ruling is not None and self.question.ruling(rules) not in (self.ruling, DEPENDS)


@dataclass(frozen=True, eq=False)
class Narrowing:
    """The replies so far, and the games that fit them. It never changes: a reply gives another."""

    rivals: Sequence[Candidate]  # Each fits every definite reply. The likeliest is first.
    replies: tuple[Reply, ...] = ()
    suspected: frozenset[str] = frozenset()  # What to look into, however seldom it differs.
    unsure_of: Mapping[str, float] = field(default_factory=dict)  # At 1, it is asked no more.
    # Changes to the likeliest game, each with the reply that goes against it. It saves trying them.
    ruled_out: Mapping[str, Reply] = field(default_factory=dict)

    @classmethod
    def among(cls, games: Sequence[Rules]) -> "Narrowing":
        """Before any reply, with these games to choose among. The first wins a tie."""
        return cls([Candidate(rules, 1.1 if rules is games[0] else 1) for rules in games])

    @property
    def likeliest(self) -> Rules:
        return self.rivals[0].rules

    def _fits(self, rules: Rules) -> bool:
        return not any(reply.goes_against(rules) for reply in self.replies)

    def _turned_down(self, rules: Rules) -> list[Question]:
        """The questions to which this game gives an answer that was offered, and not chosen."""
        none = [it.question for it in self.replies if it.ruling is None and not it.is_unsure]
        return [each for each in none if each.ruling(rules) in each.offered]

    @cached_property
    def unexplained(self) -> list[Question]:
        return self._turned_down(self.likeliest)

    def _tried(self, changes: Iterable[Change]) -> list[tuple[Change, Rules]]:
        """Each change that is still open and does something, with the game that it gives."""
        still_open = (it for it in changes if it.text not in self.ruled_out)
        found = ((it, changed(self.likeliest, it.settings)) for it in still_open)
        return [(change, game) for change, game in found if game and game != self.likeliest]

    @cached_property
    def _changes(self) -> list[tuple[Change, Rules]]:
        every = changes_to(self.likeliest)
        return self._tried(it for it in every if not it.is_a_variant or it.about in self.suspected)

    @cached_property
    def _nearby(self) -> list[Candidate]:
        """The games that fit too, one change from the likeliest, or two if both are suspected."""
        found, suspects = [], dict[str, tuple[Change, Rules]]()
        for change, game in self._changes:
            if self._fits(game):
                found.append(self._near(game, change))
                if self.unexplained and change.about in self.suspected:
                    suspects.setdefault(change.about, (change, game))
        for (one, game), (other, _) in combinations([*suspects.values()][:_MOST_PAIRED], 2):
            if (both := changed(game, other.settings)) and self._fits(both):
                found.append(self._near(both, one, other))
        return found

    def _near(self, game: Rules, *changes: Change) -> Candidate:
        """A changed game with its odds, which rise for each turned-down answer that it avoids."""
        explained = len(self.unexplained) - len(self._turned_down(game))
        odds = self.rivals[0].odds * prod(it.odds for it in changes) / _TURNED_DOWN**explained
        return Candidate(game, odds, tuple(it.about for it in changes))

    def open_changes(self) -> list[Candidate]:
        """The single changes that no answer has ruled out, and that some question could."""
        is_over = self.question is None and len(self.replies) < MOST_QUESTIONS
        singles = [each for each in self._nearby if len(each.about) == 1]
        return [each for each in singles if not is_over or each.about[0] in self.unsure_of]

    @cached_property
    def question(self) -> Question | None:
        """The next question, if any is left. One about a single setting offers all its values."""
        question = self._asking[0]
        if question is None or len(question.keys) != 1:
            return question
        [key] = question.keys
        every = changes_to(self.likeliest)
        changes = [it for it in every if it.about == key and key in it.settings]
        more = [question.ruling(game) for _, game in self._tried(changes)]
        offered = [*dict.fromkeys([*question.offered, *more])][:MOST_VALUES_OFFERED]
        return question._replace(offered=tuple(offered))

    @cached_property
    def _asking(self) -> tuple[Question | None, list[Candidate]]:
        """The question, and the changes to the likeliest game that it was chosen among."""
        if len(self.replies) >= MOST_QUESTIONS:
            return None, []
        # No other question can be put well until the sides are known, and whether they bid.
        for key in _ASKED_FIRST[len(self.replies) :]:
            others = self._tried(it for it in changes_to(self.likeliest) if it.about == key)
            near = [Candidate(game, self.rivals[0].odds * it.odds, (key,)) for it, game in others]
            if weighed := self._chooser(near).weighed(Routine((key,))):
                return weighed[1], near
        is_close = len(self.rivals) > 1 and self.rivals[1].odds > _CLOSE * self.rivals[0].odds
        if is_close and (question := self._chooser([]).best()):
            return question, []
        return self._chooser(self._nearby).best(), self._nearby

    def _chooser(self, near: Sequence[Candidate]) -> Chooser:
        candidates = [
            each._replace(odds=each.odds / self.rivals[0].odds)
            for each in _merged([*near, *self.rivals])
            if each.rules != self.likeliest
            and not any(self.unsure_of.get(about, 0) >= 1 for about in each.about)
        ]
        # Once the odd one of a group has been found, the rest can be asked together again.
        open_ = [*self.unexplained, *(it.question for it in self.replies if it.is_unsure)]
        doubted = {
            key
            for question, said, _ in self.replies
            if said is None and (len(question.keys) == 1 or question in open_)
            for key in question.keys
        }
        doubted |= self.suspected if self.unexplained else set()
        refused: dict[Situation, tuple[str, ...] | None] = {}
        times = Counter(it.question.situation for it in self.replies)
        for question, said, is_unsure in self.replies:
            spot = question.situation
            is_done = said or is_unsure or question.keys or times[spot] >= _MOST_TIMES_ASKED
            refused[spot] = None if is_done else (*(refused.get(spot) or ()), *question.offered)
        return Chooser(self.likeliest, candidates, refused, self.suspected, doubted)

    def after(self, said: str | None, *, is_unsure: bool = False) -> "Narrowing":
        """After a reply to the question. A routine's may be a value that was not offered."""
        question, near = self.question, self._asking[1]
        assert question is not None
        after = replace(self, replies=(*self.replies, Reply(question, said, is_unsure)))
        usual = question.ruling(self.likeliest)
        # Every change that bears on an answer which no game in view gave is a suspect.
        near = self._nearby if said is None else near
        moved = [it for it in near if question.ruling(it.rules) != usual]
        about = {about for each in moved for about in each.about}
        if is_unsure:
            # A question on several rules may be too much at once, so each gets one more chance.
            doubt = 1 if len(about) <= 2 else 0.5
            unsure = {each: self.unsure_of.get(each, 0) + doubt for each in about}
            return replace(after, unsure_of={**self.unsure_of, **unsure})
        if said is None:
            rivals = [
                it._replace(odds=it.odds * _TURNED_DOWN)
                if question.ruling(it.rules) in question.offered
                else it
                for it in self.rivals
            ]
            return self._leading_to(replace(after, suspected=self.suspected | about), rivals)
        games = [*self.rivals, *moved, *self._told(question, said)]
        fitting = [it for it in games if after._fits(it.rules)]
        if not fitting:  # A number that was typed, and that no game could be played with.
            return self.after(None)
        # A rule that has just been found has yet to have its numbers found.
        found = self.suspected.union(_merged(fitting)[0].about)
        return self._leading_to(replace(after, suspected=found), fitting)

    def _leading_to(self, after: "Narrowing", rivals: Iterable[Candidate]) -> "Narrowing":
        best, *_ = ranked = [each._replace(about=()) for each in _merged(rivals)]
        ruled_out = dict(self.ruled_out)
        fitted = [each for each in after.replies if not each.goes_against(self.likeliest)]
        for change, game in vars(self).get("_changes", ()):  # If they were needed at all.
            if against := next((it for it in fitted if it.goes_against(game)), None):
                ruled_out[change.text] = against
        return replace(
            after,
            rivals=[it for it in ranked if it.odds > _FAR_BEHIND * best.odds][:_MOST_RIVALS],
            ruled_out={
                text: reply
                for text, reply in ruled_out.items()
                if reply.question.is_alike_in(self.likeliest, best.rules)
            },
        )

    def _told(self, question: Question, said: str) -> Iterator[Candidate]:
        """Each rival, with the settings that the person has just given outright."""
        if not question.keys or said == CANNOT:
            return
        for rules, odds, _ in self.rivals:
            game: Rules | None = rules
            for key, value in zip(question.keys, json.loads(said), strict=True):
                if game and Routine((key,)).answer(game)[key] != value:
                    game = changed(game, setting_changed(game, key, value))
                    odds *= odds_of(key) / 3
            if game:
                yield Candidate(game, odds)


def _merged(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Each game once, with its best odds, and the likeliest first."""
    best: dict[Rules, Candidate] = {}
    for each in candidates:
        known = best.setdefault(each.rules, each)
        best[each.rules] = known._replace(odds=max(known.odds, each.odds))
    return sorted(best.values(), key=lambda each: -each.odds)
