from typing import Any

from ....config.lookup.recipes import Blank, Recipe, filled, recipes, removal_of
from ....editor import wishes
from ....editor.draft import Draft
from ....editor.edits import Edit
from ....editor.labels import in_plain_words
from ....editor.typed_numbers import read_blank
from ....errors import UnreadableError
from ..controls import Box, Control
from ..fields import Field, Sent
from ..searching import LONGEST
from .form import Form, Group, no_such_rule


class _BlankField(Field):
    def __init__(self, name: str, blank: Blank, usual: int | str, sent: Sent) -> None:
        self._blank, is_text = blank, isinstance(usual, str)
        box = Box("text", "", is_digits=not is_text, is_long=is_text)
        super().__init__(name, blank.ask, Control(boxes=[box]), usual, sent)

    def _tidied(self, value: Any) -> Any:
        return value if self.control.boxes[0].is_long else read_blank(self._blank, value)


def _recipe_in(sent: Sent) -> Recipe:
    if recipe := recipes().get(sent.get("about", "")):
        return recipe
    raise no_such_rule()


def adding_recipe(draft: Draft, sent: Sent) -> Form:
    recipe = _recipe_in(sent)
    usual = recipe.answers(wishes.offered_for(draft, recipe, sent.get("said", "")[:LONGEST]))
    fields = [_BlankField(name, blank, usual[name], sent) for name, blank in recipe.blanks.items()]
    answers = {field.name: field.value for field in fields}

    def edit() -> Edit:
        if obstacle := wishes.obstacle_to(draft, recipe):
            raise UnreadableError(f"the computer cannot play that in this game: {obstacle}")
        return Edit(wishes.adding(draft, recipe, answers), as_new_would=True)

    about = in_plain_words(str(filled(recipe.about, answers)).replace("`", ""))
    return Form(recipe.heading(answers), [Group(fields)], edit, "Add this rule", about)


def removing_recipe(draft: Draft, sent: Sent) -> Form:
    recipe = _recipe_in(sent)
    edit = Edit(removal_of(recipe, draft.rules.settings), as_new_would=True)
    return Form(f"Take out this kind of rule: {recipe.heading()}", [], lambda: edit, "Take it out")
