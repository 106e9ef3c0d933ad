import pytest
from pad_taps import names_for, played, tap_deal
from random_rules import random_rules

from fortyfives_rules.pad.keeper import Keeper
from fortyfives_rules.pad.pad import Pad
from fortyfives_rules.pad.pad_text import pad_from_text, pad_text
from fortyfives_rules.pad.tapping import Tapping


class Finger:
    def __init__(self, rules):
        self.keeper = Keeper(Pad(rules, names_for(rules)))
        self._tapping = Tapping(self.keeper)

    topic = property(lambda self: self._tapping.step.topic)
    question = property(lambda self: self._tapping.step.question)

    @property
    def offered(self):
        step = self._tapping.step
        return [choice.key for choice in (*step.choices, *step.unusual, *self._tapping.tools())]

    def tap(self, *keys):
        for key in keys:
            self._tapping.tap(str(key))


def tap_match(rules, seed, path, most_deals=4):
    deals, finger = played(rules, seed, most_deals), Finger(rules)
    finger.tap("more", "dealer", deals[0].dealer)
    for number, deal in enumerate(deals):
        tap_deal(finger, deal, in_tricks=number % 3 == 2)
        assert finger.keeper.sheet.standing == deal.next_standing
    path.write_text(pad_text(finger.keeper.pad, finger.keeper.sheet), encoding="utf-8")
    assert (
        pad_from_text(path.read_text(encoding="utf-8"), path).sheet.standing
        == finger.keeper.sheet.standing
    )


@pytest.mark.parametrize("seed", range(12))
def test_taps_reach_the_engines_scores_under_random_rules(seed, tmp_path):
    tap_match(random_rules(seed), seed, tmp_path / "pad.toml")
