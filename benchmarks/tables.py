"""How `fortyfives serve` bears many tables, and many matches. All on loopback; Linux or macOS."""

import argparse
import asyncio
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

SEATS = 4
THINKING = (0.5, 1.5)  # Seconds before each move, which is brisk for people.
TURNS = 3


class Browser:
    """As little HTTP as will do, so that the time measured is the server's."""

    def __init__(self, link: str) -> None:
        self._link, self._cookie = urlsplit(link), ""
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter, float]] = []

    async def enter(self) -> "Browser":
        headers, _ = await self.ask(f"/?{self._link.query}")
        self._cookie = headers["set-cookie"].partition(";")[0]
        return self

    async def ask(self, path: str, form: dict | None = None) -> tuple[dict[str, str], str]:
        if self._idle and time.monotonic() - self._idle[-1][2] > 5:
            self.close()  # The server may have.
        line = self._idle.pop()[:2] if self._idle else None
        reader, writer = line or await asyncio.open_connection("127.0.0.1", self._link.port)
        body, host = urlencode(form or {}, doseq=True), self._link.netloc
        writer.write(
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\nHost: {host}\r\n"
            f"Origin: http://{host}\r\nCookie: {self._cookie}\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode()
        )
        try:
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = dict(line.split(": ", 1) for line in lines)
            text = (await reader.readexactly(int(headers.get("content-length", 0)))).decode()
        except asyncio.CancelledError:
            writer.close()
            raise
        self._idle.append((reader, writer, time.monotonic()))
        assert int(status.split()[1]) < 400, text
        return headers, text

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()


def stamp_of(html: str) -> str:
    return found[1] if (found := re.search(r'"stamp" value="(.*?)"', html)) else ""


def next_tap(html: str) -> tuple[str, dict] | None:
    stamp = {"stamp": stamp_of(html)}
    if ">Next hand<" in html:
        return "next-hand", {"hand": re.findall(r'"hand" value="(\d+)"', html)[0]}
    if ">Another match<" in html:
        return "next-match", stamp
    if not (moves := re.findall(r'name="move" value="(.*?)"', html)):
        return None
    moves = re.findall(r'<option value="(.*?)"', html) or moves
    cards = re.findall(r'value="(\w+)"[^>]* checked', html)
    cards = cards or re.findall(r'"radio" name="card" value="(\w+)"', html)[:1]
    return "move", stamp | {"move": moves[0], "card": cards, "sure": "yes"}


async def pictures(browser: Browser, at: str):
    mark = ""
    while True:
        headers, html = await browser.ask(f"{at}/next?seen={mark}")
        if html:
            mark = headers["mark"]
            yield html


async def four_people(link: str, rng: Random, delays: list[float]) -> None:
    browsers = [await Browser(link).enter() for _ in range(SEATS)]
    form = {"seat": ["me", *["human"] * (SEATS - 1)], "pace": "fast"}
    at = (await browsers[0].ask("/new", form))[0]["location"]
    for seat in range(1, SEATS):
        await browsers[seat].ask(f"{at}/sit", {"seat": seat})
    unseen: dict[int, tuple[str, float]] = {}  # By seat: the stamp before a move, and its time.

    async def tap(seat: int, what: str, form: dict) -> None:
        await asyncio.sleep(rng.uniform(*THINKING))
        if what == "move":
            unseen.update(
                dict.fromkeys({*range(SEATS)} - {seat}, (form["stamp"], time.monotonic()))
            )
        await browsers[seat].ask(f"{at}/{what}", form)

    async def watch(seat: int, taps: asyncio.TaskGroup) -> None:
        last = None
        async for html in pictures(browsers[seat], at):
            if seat in unseen and unseen[seat][0] != stamp_of(html):
                delays.append(time.monotonic() - unseen.pop(seat)[1])
            wanted = next_tap(html)
            if wanted and wanted != last and (seat == 0 or wanted[0] != "next-match"):
                taps.create_task(tap(seat, *(last := wanted)))

    try:
        async with asyncio.TaskGroup() as group:
            for seat in range(SEATS):
                group.create_task(watch(seat, group))
    finally:
        for browser in browsers:
            browser.close()


async def delays_with(link: str, tables: int, seconds: float) -> list[float]:
    delays: list[float] = []
    playing = []
    for number in range(tables):
        playing.append(asyncio.create_task(four_people(link, Random(number), delays)))
        await asyncio.sleep(0.1)
    await asyncio.sleep(2)
    delays.clear()
    failed, _ = await asyncio.wait(playing, timeout=seconds, return_when="FIRST_COMPLETED")
    for table in playing:
        table.result() if table in failed else table.cancel()
    await asyncio.wait(playing)
    return delays


async def one_match(link: str) -> None:
    browser = await Browser(link).enter()
    at = (await browser.ask("/new", {"game": "nova-scotia", "pace": "fast"}))[0]["location"]
    async for html in pictures(browser, at):
        if tap := next_tap(html):
            if tap[0] == "next-match":
                break
            await browser.ask(f"{at}/{tap[0]}", tap[1])
    browser.close()


@contextmanager
def server() -> Iterator[tuple[int, str]]:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "fortyfives_rules", "serve", "--no-browser", "--port", "0"]
        apart = {"HOME": home, "XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home}
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | apart
        )
        try:
            link = next(line for line in process.stdout if "http" in line).strip()
            time.sleep(5)  # While it loads the expert, for hints.
            yield process.pid, link
        finally:
            process.terminate()
            process.wait()


def delay(tables: int, seconds: float) -> None:
    found: dict[int, list[float]] = {1: [], tables: []}
    for _ in range(TURNS):
        for count, delays in found.items():
            with server() as (_, link):
                delays += asyncio.run(delays_with(link, count, seconds / TURNS))
    slow = {count: quantiles(delays, n=20)[-1] for count, delays in found.items()}
    print("| Tables | Moves seen | Median | 95th percentile | Ratio |\n|---|---|---|---|---|")
    for count, delays in found.items():
        times = f"{1000 * median(delays):.1f} ms | {1000 * slow[count]:.1f} ms"
        print(f"| {count} | {len(delays):,} | {times} | {slow[count] / slow[1]:.2f}x |")


def memory(matches: int) -> None:
    print("\n| Matches finished | Resident memory |\n|---|---|")
    with server() as (pid, link):
        for finished in range(1, matches + 1):
            asyncio.run(one_match(link))
            if finished % max(matches // 5, 1) == 0:
                kilobytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)]))
                print(f"| {finished:,} | {kilobytes / 1024:.1f} MB |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60, help="of play, at each size")
    parser.add_argument("--matches", type=int, default=1000)
    chosen = parser.parse_args()
    if chosen.seconds:
        delay(chosen.tables, chosen.seconds)
    if chosen.matches:
        memory(chosen.matches)
