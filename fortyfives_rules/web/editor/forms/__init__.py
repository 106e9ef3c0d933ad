"""The small forms, each about one rule: what it asks, and the edit that its answers make."""

from collections.abc import Callable

from ....editor.draft import Draft
from ..fields import Sent
from .form import Form, no_such_rule
from .named import as_custom, named, take_out
from .recipes import adding_recipe, removing_recipe
from .settings import put_back, seating, setting, stock

_FORMS: dict[str, Callable[[Draft, Sent], Form]] = {
    "setting": setting,
    "seating": seating,
    "stock": stock,
    "put-back": put_back,
    "recipe": adding_recipe,
    "recipe-out": removing_recipe,
    "custom": as_custom,
    "named": named,
    "take-out": take_out,
}


def form_for(draft: Draft, sent: Sent) -> Form:
    if build := _FORMS.get(sent.get("form", "")):
        return build(draft, sent)
    raise no_such_rule()
