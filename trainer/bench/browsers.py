"""Tries a built site at a phone's size in Firefox or WebKitGTK: python -m trainer.bench.browsers firefox|webkit DIR

It needs selenium, and geckodriver or WebKitWebDriver on the PATH. WebKit needs a screen, such as xvfb-run's.
"""

import os
import pickle
import shutil
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from trainer.bench.signature import signature
from trainer.web import headless
from trainer.web.site import trial

PATIENCE = 600
PHONE = 375, 830  # with the toolbars
GAME = Path(__file__).parents[2] / "examples" / "game.txt"
# Firefox's driver has modules of its own, which then act as a second tab.
API = """await (async () => {
  const load = (name) => import(new URL(name, document.querySelector("script[src]").src));
  const [api, host] = await Promise.all(["../js/api.js", "host.js"].map(load));
  if (!api.isSite()) host.prepare(), api.answerLocally(host.answer);
  return api;
})()"""
# Each would keep a worker for long, and there are more of them than workers.
CANCEL = f"""async () => {{
  const {{ follow }} = {API};
  const question = {{ hand: ["JS", "JC", "9S", "AH", "TD"], upcard: "QS", samples: 200000 }};
  const waits = [];
  for (const stop of Array.from({{ length: 6 }}, () => new AbortController())) {{
    const start = performance.now();
    const ended = await follow("analyze", question, stop.signal, () => stop.abort()).catch((error) => error);
    if (ended.name !== "AbortError") throw new Error(`It was not cancelled: ${{ended}}`);
    waits.push(Math.round(performance.now() - start));
  }}
  return waits;
}}"""
TRANSFER = f"""async () => {{
  const {{ call }} = {API};
  const {{ base64, words }} = await call("progress/export", {{}});
  const file = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  return `${{words}} ${{(await call("progress/import", file)).words}}`;
}}"""


def start(name: str) -> Any:
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        options.add_argument("-headless")
        return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    # Its window will not shrink to a phone's width, so the page is enlarged to make up for that.
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | {"GDK_DPI_SCALE": "1.19"})
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def main(name: str, folder: str) -> None:
    with start(name) as browser, ExitStack() as host:
        browser.set_script_timeout(PATIENCE)
        browser.command_executor.client_config.timeout = PATIENCE

        times = [time.monotonic()]

        def until(expression: str, *arguments: object) -> Any:
            return WebDriverWait(browser, PATIENCE, poll_frequency=0.1).until(
                lambda _: browser.execute_script(f"return {expression}", *arguments)
            )

        def find(selector: str, text: str = "") -> Any:
            search = (
                "[...document.querySelectorAll(arguments[0])].find((each) => each.textContent.includes(arguments[1]))"
            )
            return until(search, selector, text)

        def press(selector: str, text: str = "") -> None:
            browser.execute_script("arguments[0].click()", find(selector, text))

        def run(function: str, *arguments: object) -> Any:
            return browser.execute_script(f"return ({function})(...arguments)", *arguments)

        def reload() -> None:
            """As a player does it. The driver's own is a forced one, which goes past the offline copy."""
            browser.execute_script("window.isOld = true; location.reload()")
            until("!window.isOld && document.querySelector('.screen')")

        def say(step: str, found: object) -> None:
            """With the seconds that it took, so that a stall shows."""
            times.append(time.monotonic())
            print(f"{times[-1] - times[-2]:5.1f} s  {step}: {' '.join(str(found).split())}", flush=True)
            if browser.execute_script("return document.documentElement.scrollWidth > innerWidth + 1"):
                sys.exit("The page is wider than the screen.")

        address = host.enter_context(headless.hosting(Path(folder)))
        say("browser", f"{browser.capabilities['browserName']} {browser.capabilities['browserVersion']}")
        browser.set_window_size(*PHONE)
        browser.get(f"{address}#daily")
        say("window", browser.execute_script("return [innerWidth, innerHeight]"))
        for onward in ["Next puzzle"] * 4 + ["See result"]:
            press(".screen:not([aria-busy]) .bids button:enabled")
            press(".screen:not([aria-busy]) button", onward)
        say("daily puzzles", find("main pre").text)
        say("streak", find(".figure").text)
        say("offline", find(".site-notes p", "now works offline").text)
        host.close()
        browser.get(f"{address}#analyse?hand=JS.JC.9S.AH.TD&up=QS&seat=1")
        reload()
        say("with the host gone, analysis", find(".advice[data-state=done] .verdict h2").text)
        say("signature", pickle.loads(bytes(run(trial.IN_WORKER, trial.piece_for(signature)))))
        say("six long analyses, each cancelled at its first verdict, ms", run(CANCEL))
        press(".tabs a", "Review")
        find("input[type=file]").send_keys(str(GAME))
        say("review", find(".screen h2", "costliest first").text)
        press("button", "Share this game")
        link = find(".share textarea").get_attribute("value").split()[-1]
        browser.get(link)
        find(".screen h2", "Grading every decision")
        say("its link opens, characters", len(link))
        press(".tabs a", "Play")
        press("button", "Deal")
        press(".screen:not([aria-busy]) .stage :is(.bids button, button.held):enabled")
        find(".screen:not([aria-busy]) .stage")
        reload()
        say("after a move and a reload", run(TRANSFER))
        say("notes", browser.execute_script("return document.querySelector('.site-notes').textContent"))


if __name__ == "__main__":
    main(*sys.argv[1:])
