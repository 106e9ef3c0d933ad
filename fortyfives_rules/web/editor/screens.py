"""What the editor's script is sent: parts of the page to redraw, and the draft to keep."""

from collections.abc import Sequence
from urllib.parse import quote_plus

from starlette.responses import JSONResponse, Response

from ...cards import COLOURS, in_symbols, in_words
from ...config.lookup.recipes import recipes
from ...editor import review, wishes
from ...editor.draft import Draft
from ...editor.labels import in_plain_words
from ...english.rulebook import sections, topics_of
from ...templating import render
from ...words import printable
from ..catalog import RulesetCatalog
from ..limits import BODY_BYTES
from ..pages import RefusedError
from .fields import Sent
from .forms.form import Form
from .opening import Unopened
from .outcome import Outcome, preview_of
from .rows import Row, Rows, Topic, link
from .work import Work

_MOST_TO_SEND = BODY_BYTES * 9 // 10
_WHERE = ("form", "about", "name", "players", "said")


def whole_page(work: Work, said: str = "", *, is_host: bool) -> Response:
    # The browser could never send such a draft back.
    if len(quote_plus(kept := work.kept)) > _MOST_TO_SEND:
        raise RefusedError("these rules are too long for this editor; use a text editor", 413)
    draft, rows = work.draft, Rows(work.draft)
    inherited = sections(draft.inherited)
    html = render(
        "editor/work.html",
        name=printable(draft.rules.name),
        description=printable(draft.rules.description),
        parent=printable(draft.inherited.name) if draft.base is None else "",
        topics=rows.topics(),
        changes=rows.changes(),
        warnings=rows.warnings(),
        sections=sections(draft.rules),
        inherited={topic.text for topic in topics_of(inherited).values()},
        old_ranks=[cards for it in inherited for cards in it.ranks.values()],
        is_host=is_host,
        link=link,
        printable=printable,
        colours=COLOURS,
        in_symbols=in_symbols,
        in_words=in_words,
    )
    return JSONResponse({"page": html, "draft": kept, "said": said})


def form_screen(draft: Draft, form: Form, outcome: Outcome, sent: Sent, ways: Sequence[int]) -> str:
    sheet = topics_of(sections(draft.rules)) if form.topics and not sent.get("players") else {}
    return render(
        "editor/form.html",
        form=form,
        outcome=outcome,
        preview=preview_of(draft, outcome),
        is_untouched=outcome.after is draft,
        now=[sheet[topic].text for topic in form.topics if topic in sheet],
        where={name: printable(sent[name]) for name in _WHERE if name in sent},
        ways=ways,
        is_fresh="asked" not in sent and bool(form.fields),
    )


def recipes_screen(draft: Draft) -> str:
    # Trying them all takes a moment, and a game with bidding can play nearly every one.
    playable = [
        recipe
        for recipe in recipes().values()
        if draft.rules.bidding or not wishes.obstacle_to(draft, recipe)
    ]
    rows = [Row(recipe.heading(), "", link("recipe", about=recipe.name)) for recipe in playable]
    note = "Pick the nearest. You can put in your own numbers."
    return render("editor/menu.html", title="Ready-made rules", note=note, topics=[Topic("", rows)])


def count_screen(draft: Draft, players: int) -> str:
    return render(
        "editor/menu.html",
        title=f"Rules only for {players} players",
        note=f"What you change here holds only when {players} play.",
        topics=Rows(draft).topics(players),
    )


def trial_screen(draft: Draft) -> str:
    endless = [*map(in_plain_words, review.endless_matches(draft))]
    return render("editor/trial.html", length=review.match_length(draft), endless=endless)


def start_screen(catalog: RulesetCatalog) -> str:
    return render("editor/start.html", offers=catalog.offers(), printable=printable)


def mending_screen(file: Unopened, catalog: RulesetCatalog, chosen: str = "") -> str:
    offers = catalog.offers() if file.lacks else []
    return render("editor/mend.html", file=file, offers=offers, chosen=chosen or catalog.usual)


def over_the_page(html: str) -> Response:
    return JSONResponse({"dialog": html})
