"""Measuring a page in the browser, for what large text can do to it."""

from pathlib import Path

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def set_text_size(page, times):
    """As the browser's own setting does."""
    sizes = {"standard": round(16 * times), "fixed": round(13 * times)}
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": sizes})


def text_faults(page, names=()):
    page.evaluate(f"{_SCRIPT};measuring.settled()")
    return page.evaluate(
        "words => measuring.textFaults(words)", [word for name in names for word in name.split()]
    )


def table_faults(page, names=()):
    """Also that the hand, the trick and the question are all in sight, with none over another."""
    return text_faults(page, names) + page.evaluate("measuring.tableFaults()")


def text_size(page, selector):
    return page.locator(selector).first.evaluate("it => parseFloat(getComputedStyle(it).fontSize)")
