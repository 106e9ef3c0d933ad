from ....config.schema.outline import SETTINGS
from ....editor import edits, head_counts, named_rules, snags
from ....editor.draft import PLAYERS, Draft
from ....editor.edits import TEAMS, Edit
from ....editor.labels import in_plain_words, words_for
from ....editor.questions import companions
from ....errors import UnreadableError
from ..controls import Control, Option, Ticks, option
from ..fields import Field, Sent, SettingField
from ..rows import link_to, value_now
from .form import COUNTS, Form, Group, form_title, item_in, no_such_rule
from .named import take_out


def setting(draft: Draft, sent: Sent) -> Form:
    item = item_in(sent)
    entry, words = item.entry, words_for(item.entry)
    if not entry.setting or entry.key in ("extends", "format"):
        raise no_such_rule()
    if item.in_game in (PLAYERS, TEAMS):
        return seating(draft, sent)
    now = value_now(draft, item)
    # The terminal's questions about cards are answered with a yes or a no.
    question = words.ask if words.choices or isinstance(now, bool | int) else ""
    question = question.partition(" (")[0].partition("?")[0] + "?" if question else ""
    field = SettingField(
        entry, entry.default if now is None else now, sent, draft.rules.model.auction.bids, question
    )

    def edit() -> Edit:
        if field.value in ("", []) and len(item.path) == 1:
            if entry.key == "name":
                raise UnreadableError("give the game a name")
            return edits.putting_back(item)
        if field.value == now and isinstance(field.value, bool) == isinstance(now, bool):
            return Edit()
        return edits.setting_to(
            item, field.value, draft, companions(entry.key) if now is None else {}
        )

    is_changed = bool(edits.under(item.path, draft.differing))
    back = Option("Put it back as it was", link_to(item, "put-back")) if is_changed else None
    about = in_plain_words(entry.setting.meaning)
    return Form(
        form_title(draft, item), [Group([field])], edit, "Use this", about, words.topics, back
    )


def seating(draft: Draft, sent: Sent) -> Form:
    usual = SettingField(SETTINGS[".".join(PLAYERS)], draft.rules.players, sent)
    ticks = Ticks([option(str(count), count) for count in COUNTS if count != usual.value])
    others = [count for count in draft.counts if count != draft.rules.players]
    more = Field("counts", "Do other numbers sometimes play? Tick any", ticks, others, sent)
    teams = {}
    for count in (usual.value, *(count for count in more.value if count != usual.value)):
        ways = Control([option(*way) for way in head_counts.ways_to_sit(draft, count).items()])
        likeliest, text = (
            head_counts.likeliest_teams(draft, count),
            f"With {count}, who partners whom?",
        )
        name = ".".join(TEAMS) if count == usual.value else f"teams-{count}"
        teams[count] = Field(name, text, ways, likeliest, sent)

    def edit() -> Edit:
        seats = {count: field.value for count, field in teams.items()}
        if usual.value == draft.rules.players and seats == {
            count: head_counts.usual_teams(draft, count) for count in draft.counts
        }:
            return Edit()
        gone = [edits.only_with(count, ()) for count in draft.counts if count not in teams]
        old = [edits.only_with(count, TEAMS) for count in teams]
        return Edit(head_counts.seating(draft, seats, usual.value), [PLAYERS, TEAMS, *gone, *old])

    first, *rest = teams.values()
    return Form("Players and partners", [Group([usual, first, more, *rest])], edit)


def stock(draft: Draft, sent: Sent) -> Form:
    short = snags.short_stocks(draft)
    fields = [
        Field(f"stock-{count}", f"{problem} What do you do?", Control(options), 0, sent)
        for count, (problem, ways) in short.items()
        for options in [[option(way.label, place) for place, way in enumerate(ways)]]
    ]

    def edit() -> Edit:
        pairs = zip(short.values(), fields, strict=True)
        return Edit(snags.together(*(snag.ways[field.value].changes for snag, field in pairs)))

    return Form("When the cards run out", [Group(fields)], edit)


def put_back(draft: Draft, sent: Sent) -> Form:
    item = item_in(sent)
    if item.name and named_rules.is_nothing_without_its_terms(draft, item):
        return take_out(draft, sent)
    return Form(form_title(draft, item), [], lambda: edits.putting_back(item), "Put it back")
