from ..actions import Action, Jink, Stop
from ..deal import Deal
from ..events import JinkDecided, Staked
from .phase import Phase


def stake(deal: Deal) -> None:
    if pool := deal.rules.pool:
        deal.events.append(Staked(pool.stakes(deal.standing), pool.at_stake(deal.standing)))


def jink(deal: Deal) -> Phase | None:
    if deal.rules.pool and deal.rules.pool.result(deal.as_played()).may_jink:
        return Jinking(deal, deal.tricks[-1].winner)
    return None


class Jinking(Phase):
    name = "jink"
    task = "jink or stop"
    legal = (Stop(), Jink())

    def apply(self, action: Action) -> bool:
        if action not in self.legal:
            raise self.out_of_place(action)
        self.deal.jinked = type(action) is Jink
        self.deal.events.append(JinkDecided(self.turn, self.deal.jinked))
        return True
