import os
import secrets
import shutil
from importlib.util import find_spec
from random import Random

import pytest
from serving import CHROMIUM_FLAGS, Device, Phone, Served

from fortyfives_rules.web import limits


@pytest.fixture
def served():
    """A server on loopback, in a thread of this process."""
    with Served() as server:
        yield server


@pytest.fixture
def host(served):
    return served.client(host=True)


@pytest.fixture
def guest(served):
    return served.client()


@pytest.fixture
def device():
    with Device() as client:
        yield client


@pytest.fixture(scope="module")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None or not find_spec("playwright"):
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("Chromium or playwright is missing, so the pages are not tested in a browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def phone(chromium):
    """Opens a link in a new browser. A script's error, or a request elsewhere, fails the test."""
    phones = []

    def phone(link, **options):
        phones.append(Phone(chromium, link, **options))
        return phones[-1].page

    yield phone
    for each in phones:
        each.page.context.close()
    assert [fault for each in phones for fault in each.faults] == []


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    """The server's seeds are random, and a test's are not. Its browsers also tap very fast."""
    monkeypatch.setattr(secrets, "randbits", Random(45).getrandbits)
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", 100_000)
