"""How long the phone app takes to deal, against stock Pyodide's bare start. Run `make app` first.

Both are served on loopback to the same Chromium, in turns, and timed by the page's own clock.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

PROJECT = Path(__file__).parents[1]
sys.path.insert(0, str(PROJECT / "tests" / "web"))
from hosting import Hosted  # noqa: E402
from serving import CHROMIUM_FLAGS  # noqa: E402

BARE = {
    "index.html": """<script>
        new Worker("bare.js", { type: "module" }).onmessage = () => { ready = performance.now() };
        </script>""",
    "bare.js": 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);',
}
# Taps Play now as soon as it is there, and notes when the table's page is shown.
TAP_AT_ONCE = """
if (window === top) addEventListener("DOMContentLoaded", () => {
  const button = document.querySelector(".play-now");
  if (!button) return;
  window.shown = performance.now();
  button.click();
  new MutationObserver(() => {
    const frame = document.querySelector("iframe:not(.loading)");
    if (frame?.contentDocument.getElementById("hand")) window.ready ??= performance.now();
  }).observe(document.body, { attributes: true, subtree: true });
});
"""


def timed(page: Page, address: str) -> tuple[float, float]:
    """Milliseconds until it is ready, and until its first screen takes a tap."""
    page.goto(address)
    page.wait_for_function("() => window.ready", polling=200)
    times = page.evaluate("[ready, window.shown ?? 0]")
    page.wait_for_timeout(3000)  # For the app to fill its cache.
    page.goto("about:blank")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=7)
    turns = parser.parse_args().turns
    times: dict[tuple[str, str], list[tuple[float, float]]] = {}
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        site = Path(temporary, "site")
        shutil.copytree(PROJECT / "dist/app", site / "app")
        shutil.copytree(PROJECT / "node_modules/pyodide", site / "bare")
        for name, text in BARE.items():
            (site / "bare" / name).write_text(text)
        with Hosted(site) as host:
            for turn in range(turns):
                for name in ("bare", "app"):
                    browser = playwright.chromium.launch_persistent_context(
                        Path(temporary, f"{name}-{turn}"),
                        executable_path=shutil.which("chromium"),
                        args=CHROMIUM_FLAGS,
                    )
                    browser.add_init_script(TAP_AT_ONCE)
                    for visit in ("First", "Later"):
                        taken = timed(browser.pages[0], f"{host.address}{name}/")
                        times.setdefault((visit, name), []).append(taken)
                    browser.close()
    print("| Visit | First screen | Dealt | Stock Pyodide | Ratio |\n|---|---|---|---|---|")
    for visit in ("First", "Later"):
        dealt, shown = map(median, zip(*times[visit, "app"], strict=True))
        bare = median(ready for ready, _ in times[visit, "bare"])
        cells = " | ".join(f"{each:,.0f} ms" for each in (shown, dealt, bare))
        print(f"| {visit} | {cells} | {dealt / bare:.2f}x |")


if __name__ == "__main__":
    main()
