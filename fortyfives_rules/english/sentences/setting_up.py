from collections.abc import Iterator

from ...cards import JOKER, RANKS, mention_in_words
from ...rules.ruleset import Rules
from ...words import capital, counted, listed
from .topic import Topic


def who_plays(rules: Rules) -> str:
    if rules.partner:
        return f"{rules.players} play. Each keeps their own score, and the bidder calls a partner."
    if rules.sides == rules.players:
        return f"{rules.players} play, each alone."
    return (
        f"{rules.players} play, in {rules.sides} teams of {rules.players // rules.sides}. "
        "Partners sit alternately and score together."
    )


def table_topics(rules: Rules) -> Iterator[Topic]:
    yield Topic("players", "Players", f"{who_plays(rules)} Everything goes clockwise.")
    joker = " and a joker" if JOKER in rules.deck else ""
    yield Topic("deck", "Deck", f"The usual 52 cards{joker}.")


def ranking_topics(rules: Rules) -> Iterator[Topic]:
    always = [
        mention_in_words(each) for each in rules.model.ranking.top_trumps if each not in RANKS
    ]
    if not always:
        text = "Only the cards of the trump suit are trumps."
    else:
        text = (
            f"{capital(listed(always))} {'is' if len(always) == 1 else 'are each'} a trump in "
            "every hand, and of no other suit. Leading such a card is a trump lead."
        )
    yield Topic("always-trumps", "Always trumps", text)


def deal_topics(rules: Rules) -> Iterator[Topic]:
    table = rules.table
    yield Topic(
        "dealer",
        "Dealer",
        "The first dealer is drawn at random, and the deal moves left each time.",
    )
    if table.cut:
        yield Topic("cut", "Cut", "The player on the dealer's right cuts.")
    if table.packets is None:
        how = "in any packets the dealer likes"
    else:
        how = "all at once" if len(table.packets) == 1 else ", then ".join(map(str, table.packets))
    yield Topic("packets", "Packets", f"Five cards each, from the dealer's left: {how}.")
    if rules.bidding and table.kiddie:
        cards = counted(table.kiddie, "card")
        yield Topic(
            "kiddie", "Kiddie", f"After the first packet, a kiddie of {cards} is dealt face down."
        )
    elif rules.bidding:
        yield Topic("kiddie", "Kiddie", "There is no kiddie.")
    if table.reserve:
        text = (
            f"Each player is then dealt {counted(table.reserve, 'more card')}, face down. "
            "Everyone picks theirs up once trump is named."
        )
        yield Topic("reserve", "Reserve", text)


def turn_up_topics(rules: Rules) -> Iterator[Topic]:
    if (robbing := rules.robbing) is None:
        return
    text = "There is no bidding. The next card is turned, and its printed suit is trump."
    yield Topic("trump", "Trump", text)
    if JOKER in rules.deck:
        text = (
            "If the joker is turned, the dealer takes it and discards, and another card is turned."
        )
        yield Topic("joker-turned", "Joker turned", text)
    rob = "rob: take the turned card for a face-down discard"
    text = f"If an ace is turned, the dealer {robbing.dealer} {rob}, before the first lead."
    yield Topic(
        "ace-turned",
        "Ace turned",
        "A turned ace stays out of play." if robbing.dealer == "no" else text,
    )
    text = (
        f"A player dealt the ace of the trump suit {robbing.holder} {rob}, "
        f"before {'the first lead' if robbing.before_lead else 'playing their first card'}."
    )
    if robbing.may_announce:
        text += " They may instead tell the table that they hold it."
    nobody = "Holding the ace of trumps gives no right to the turned card."
    yield Topic("robbing", "Robbing", nobody if robbing.holder == "no" else text)
    if robbing.holder == "may":
        penalties = {
            "none": "A holder who does not rob loses nothing by it.",
            "lowest-trump": "If the holder does not rob, that ace is the lowest trump for the "
            "hand and may not renege. The others learn this when it is played.",
            "cannot-win": "If the holder does not rob, their side cannot win on that hand by "
            "reaching the target, or by a house rule that says it wins.",
        }
        if rules.pool:
            penalties["cannot-win"] = "If the holder does not rob, their side cannot take the pool."
        text = penalties[robbing.penalty]
        if robbing.may_announce and robbing.penalty != "none":
            text += " Telling the table escapes this."
        yield Topic("not-robbing", "Not robbing", text)
