"""The end of the interview: rules in the player's own words, one at a time."""

from contextlib import suppress
from functools import partial

from ..config.lookup.phrases import words_of
from ..config.lookup.recipes import Recipe
from ..config.reading.source import KeyPath
from ..editor import review, wishes
from ..editor.draft import Changes, Draft, settings_in
from ..editor.head_counts import read_counts
from ..editor.questions import about_setting
from ..editor.typed_numbers import read_blank
from ..errors import UnreadableError
from . import output
from .answer_sheet import AnswerSheet
from .asking import ask, choose, confirm, tell, tell_each

_WAYS_TO_END = """no, n, nope, no thanks, no thank you, nothing else, no more, done, finished, quit,
    exit, that's all, that is all, that's it, no that's all, no that's it"""
_DONE = [words_of(each) for each in _WAYS_TO_END.split(",")]
_NOT_A_RULE = [words_of(each) for each in ("yes", "y", "help", "?")]
_HOW = (
    'Say any other rule in your own words, one at a time, such as "dealer is bagged at 15" or '
    '"three sets and you lose". Type undo to take one back. Press Enter when there are no more.'
)


def anything_else(sheet: AnswerSheet) -> None:
    earlier: list[tuple[Draft, dict[KeyPath, str]]] = []
    output.say()
    tell(_HOW)
    while True:
        output.say()
        said = ask("Anything else?", "no", str)
        before, answers = sheet.draft, dict(sheet.answers)
        if words_of(said) in _DONE:
            return
        if words_of(said) in _NOT_A_RULE:
            tell(_HOW)
        elif words_of(said) == ["undo"]:
            tell("The last one is taken back." if earlier else "There is none to take back.")
            sheet.draft, sheet.answers = earlier.pop() if earlier else (before, answers)
        else:
            _hear(sheet, said)
            if sheet.draft is not before:
                earlier.append((before, answers))


def _hear(sheet: AnswerSheet, said: str) -> None:
    before, found = sheet.draft, wishes.meanings(sheet.draft, said)
    if not found:
        tell("I do not know how to play that rule. Other words may find it.")
    elif found[0].obstacle:
        tell(f"The computer cannot play that in this game: {found[0].obstacle}.")
    elif (meaning := _confirmed(found)) and _follow(sheet, meaning, said):
        sheet.see_to_the_stock()
        if changed := review.what_changed(before, sheet.draft):
            tell_each("Your game now has:", changed)
        else:
            tell("That changes nothing in the play: your game has it so already.")
        return
    tell("It can be kept as a custom: printed on your rules sheet, but not enforced.")
    kept = confirm("Keep it as a custom?") and sheet.take(wishes.as_custom(before, said), [], said)
    tell("Kept as a custom." if kept else "It is left out.")


def _confirmed(found: list[wishes.Meaning]) -> wishes.Meaning | None:
    if len(found) == 1:
        tell(f"I found: {found[0].label}")
        return found[0] if confirm("Is that the rule you mean?") else None
    place = choose("Which do you mean?", [*(each.label for each in found), "None of these"])
    return [*found, None][place]


def _follow(sheet: AnswerSheet, meaning: wishes.Meaning, said: str) -> bool:
    """Whether the rule was taken."""
    if meaning.key in wishes.SEATING:
        typed: list[int] = []
        with suppress(UnreadableError):
            typed = read_counts(said) if meaning.key != "table.teams" else []
        sheet.seat(sorted({*typed, *sheet.draft.counts}))
        return True
    if meaning.removal:
        return sheet.take(meaning.removal, [], said)
    while True:
        if meaning.recipe:
            changes = _filled_in(sheet.draft, meaning.recipe, said)
            taken = sheet.take(changes, _settled_by(changes), f'You said: "{said}"')
        else:
            taken = sheet.put(about_setting(meaning.key, sheet.draft, said), insist=False)
        can_differ = meaning.recipe is None or bool(meaning.recipe.blanks)
        if taken or not (can_differ and confirm("Try another answer?", "no")):
            return taken


def _filled_in(draft: Draft, recipe: Recipe, said: str) -> Changes:
    answers = dict(wishes.offered_for(draft, recipe, said))
    for name, blank in recipe.blanks.items():
        offered = recipe.answers(answers)[name]
        if name == "text":
            tell("This is a custom: it will be printed on your rules sheet, but not enforced.")
            answers[name] = ask(blank.ask, offered, str)
        else:
            answers[name] = ask(blank.ask, offered, partial(read_blank, blank))
    return wishes.adding(draft, recipe, answers)


def _settled_by(changes: Changes) -> list[KeyPath]:
    return [path[2:] if path[0] == "by_players" else path for path in settings_in(changes)]
