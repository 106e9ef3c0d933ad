"""Asking a player about their table's rules, in their own words."""

from pathlib import Path

from ..editor import review
from ..editor.draft import Draft
from ..editor.file_text import text_to_save
from ..editor.questions import about_setting, usual_questions
from ..english.rulebook import bundled_games, summary
from ..errors import FortyFivesError, RulesetError
from ..terms import BUNDLED_PREFIX
from ..words import capital
from . import keyboard, output
from .answer_sheet import AnswerSheet
from .anything_else import anything_else
from .asking import confirm, tell, tell_each

_MOST_DIFFERENCES = 10


def interview(path: Path) -> Draft:
    keyboard.edit_lines()
    output.say("A few questions about your table's rules. Enter keeps the answer in [brackets].")
    parent = _closest_game(path)
    sheet = AnswerSheet(parent)
    output.say()
    sheet.put(about_setting("name", parent))
    output.say()
    sheet.seat()
    for question in usual_questions(lambda: sheet.draft):
        output.say()
        sheet.put(question)
    sheet.see_to_the_stock()
    anything_else(sheet)
    while not _is_settled(parent, sheet.draft):
        anything_else(sheet)
    output.say()
    return sheet.draft


def _closest_game(path: Path) -> Draft:
    games = bundled_games()
    output.say("\nWhich game is closest to yours?")
    for number, (name, rules) in enumerate(games.items(), start=1):
        output.say(f"  {number:>2}. {name:<22} {summary(rules)}")
    by_number = {str(number): BUNDLED_PREFIX + name for number, name in enumerate(games, start=1)}
    while True:
        answer = keyboard.read_line("Its number or name [1]: ").rstrip(".") or "1"
        if answer.isdecimal() and answer not in by_number:
            tell(f"Please type a number from 1 to {len(games)}.", "  ")
            continue
        try:
            draft = Draft(path, by_number.get(answer, answer))
            text_to_save(draft)  # A file that could not be written is refused before any question.
        except RulesetError as error:
            faults = [each for each in error.diagnostics if each.severity == "error"]
            tell(capital(faults[0].message), "  ")
        except FortyFivesError as error:
            tell(f"{capital(str(error))}.", "  ")
        else:
            return draft


def _is_settled(parent: Draft, draft: Draft) -> bool:
    """Sum the game up. False if its matches seldom end, and the player would mend that."""
    output.say("\nOne moment, while the computer tries a few matches by these rules...")
    length, endless = review.match_length(draft), review.endless_matches(draft)
    changed, theirs = review.what_changed(parent, draft), draft.inherited.name
    if more := changed[_MOST_DIFFERENCES + 1 :]:
        changed[_MOST_DIFFERENCES:] = [f"And {len(more) + 1} more, which your rules sheet gives."]
    tell_each(f"How {draft.rules.name} differs from {theirs}:", changed)
    if not changed:
        output.say()
        tell(f"{draft.rules.name} plays just as {theirs} does.")
    if length:
        tell(length)
    tell_each("Take care:", endless)
    return not endless or confirm("Keep these rules all the same?")
