from collections.abc import Iterator

from ...cards import mention_in_words
from ...rules.bidding import Contract
from ...rules.ruleset import Rules
from ...terms import TRICKS, Stage
from ...words import counted, fold
from .topic import Topic


def pool_topics(rules: Rules) -> Iterator[Topic]:
    if (pool := rules.pool) is None:
        return
    text = (
        f"As the deal begins, each player puts in {counted(pool.ante, 'counter')} if the pool is "
        f"empty, and {pool.after_spoil or 'nothing'} if it is not."
    )
    if pool.dealer_pays:
        text += f" The dealer pays {pool.dealer_pays} on top, every deal."
    if pool.cap:
        text += f" Nobody pays into a pool that already holds {pool.cap}."
    yield Topic("stakes", "Stakes", text)
    text = (
        f"The first side to take {pool.tricks_to_win} tricks takes the pool, and the hand ends "
        "there. If none does, the hand is spoilt and the pool stays."
    )
    yield Topic("taking-the-pool", "Taking the pool", text)
    if pool.jink:
        text = (
            f"A side that takes the first {pool.tricks_to_win} tricks may stop, or go on; whoever "
            f"took the last of them chooses. All five win the pool, and {pool.ante} more from each "
            "rival player. Losing a trick spoils the hand."
        )
        yield Topic("jinking", "Jinking", text)
    yield Topic("scores", "Scores", "A score is the counters won, less the counters paid.")


def scoring_topics(rules: Rules) -> Iterator[Topic]:
    if rules.pool:
        return
    scoring = rules.scoring
    yield Topic("trick-points", "Trick points", f"Each trick scores {scoring.trick}.")
    text = (
        f"The side that plays the best trump of the hand gets {scoring.bonus} more. "
        "If no trump is played, nobody does."
    )
    if rules.ending.mid_hand:
        text += " It is paid after the last trick, so not if the match ends sooner."
    none = "There is no bonus for the best trump"
    none += ", except by house rule." if rules.house.act_at(Stage.BONUS) else "."
    text = text if scoring.bonus else none
    if scoring.bonus_at_once:
        top = rules.model.ranking.top_trumps
        first = mention_in_words(top[0]) if top else "the highest trump of all"
        text += f" But {first} earns its bonus at once, with its trick."
    yield Topic("bonus", "Bonus", text)
    if rules.bidding:
        text = (
            "A side that takes at least its bid scores all it took. One that falls short is set, "
            "and loses the amount of the bid. The other sides score what they took. "
            "Scores can go below zero."
        )
        yield Topic("made-or-set", "Made or set", text)
        for contract in rules.bidding.playable:
            if terms := _terms(contract):
                name = str(contract)
                yield Topic(f"contracts.{fold(name)}", f"Bid of {name}", terms, name)
    if scoring.back_to_zero is not None:
        text = (
            f"A side whose score lands exactly on {scoring.back_to_zero} after a hand, going up or "
            "down, returns to 0 before anyone can win. Passing over it does nothing."
        )
        yield Topic("back-to-zero", "Back to Zero", text)


def _terms(contract: Contract) -> str:
    """Empty for a plain bid on the usual terms."""
    usual = contract.name == str(contract.needs) == str(contract.if_set)
    if usual and contract.if_made is None and contract.only_over is None and contract.draw:
        return ""
    needs = f"all {TRICKS} tricks" if contract.needs is None else f"{contract.needs} points"
    made = "the points taken" if contract.if_made is None else contract.if_made
    text = f"It needs {needs}. It scores {made} if made, and costs {contract.if_set} if set."
    if contract.only_over:
        text += f" It may be bid only over a bid of {contract.only_over}."
    return text if contract.draw else f"{text} Nobody draws; any kiddie is still taken."
