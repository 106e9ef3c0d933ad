from ..bots.hints import Hint
from ..cards import Style
from ..english.moves import describe
from ..words import capital, percent


def hint_text(hint: Hint, style: Style) -> str:
    text = f"Hint: {describe(hint.action, style)}. {capital(hint.reason)}."
    moves = [f"{describe(move, style)}, {percent(chance)}" for move, chance in hint.chances.items()]
    return f"{text} Your chance of the match: {'; '.join(moves)}." if moves else text
