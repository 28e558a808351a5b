"""The page in headless Chromium, at the size of a phone, by both ways of reaching a table. It needs `npm ci`."""

import gzip
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browser import PHONE, chromium, hosted, served, write_site
from play_throughs import recorded
from screens import keys_for, until
from spidercore import Move
from spidercore_table import Table
from spidercore_web.session import Session

MOVES, WITH_A_HINT = 60, 20

# For each press or move of the finger on a face-up card: how long the browser took to deliver it, how long the page
# took to change the card, and whether the next frame showed that.
WATCH = """
window.confirmed = [], window.answered = [];
new PerformanceObserver((list) => confirmed.push(...list.getEntries().map((each) => [each.name, each.duration])))
  .observe({type: "measure"});
for (const [kind, mark] of [["pointerdown", ".pressed"], ["pointermove", ".carried"]]) {
  let delivered;
  addEventListener(kind, () => delivered = performance.now(), {capture: true});
  addEventListener(kind, (event) => {
    const times = [delivered - event.timeStamp, performance.now() - delivered];
    if (event.composedPath()[0].closest(".down")) return;
    requestAnimationFrame(() => answered.push([kind, ...times, Boolean(find(mark))]));
  });
}
"""
SCRIPTS = """
return performance.getEntriesByType("resource").filter((each) => each.name.endsWith(".js"))
  .reduce((sum, each) => sum + each.encodedBodySize, 0);
"""
# It asks for a hint, and ends a move the moment that the table says it is thinking.
INTERRUPT = """
const [keys, done] = arguments, game = find("#game");
const press = (key) => find("#frame").dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
const settled = () => new Promise(function look(go) { "waiting" in game.dataset ? setTimeout(look, 0, go) : go(); });
for (const key of [...keys.slice(0, -1), "h"]) press(key.replace("Down", "ArrowDown"));
settled().then(async () => {
  const thinking = find("#message").textContent.includes("Thinking");
  press(keys.at(-1));
  await settled();
  setTimeout(() => done([thinking, confirmed.at(-1)[1]]), 50);
});
"""


def spread(times: Sequence[float]) -> str:
    return f"a median of {statistics.median(times):.1f} ms, {max(times):.0f} ms at worst, of {len(times)}"


def play(name: str, page: Any, address: str) -> None:
    _, game, moves = recorded("spider")
    page.open(f"{address}?variant=spider&deal={game.deal}")
    page.command("hint")
    until(lambda: page.shows("[data-command=follow]:not(.idle)"), 120)
    time.sleep(8)  # The search for par ends meanwhile.
    page.run(WATCH)
    for move in moves[:MOVES]:
        page.play(game, move)
    answered = page.run("return answered")
    for kind in ("pointerdown", "pointermove"):
        _, delays, times, shown = zip(*(each for each in answered if each[0] == kind), strict=True)
        print(f"{name}, {kind}: the browser delivers it in {spread(delays)}")
        print(f"  the page changes the card in {spread(times)}; {sum(shown)} were in the very next frame")
    drops = [took for command, took in page.run("return confirmed") if command == "spider drop"]
    print(f"{name}: a move is confirmed and drawn in {spread(drops)}")
    interrupted = []
    for move in map(Move.parse, map(str, moves[MOVES : MOVES + WITH_A_HINT])):
        thinking, took = page.run_until_done(INTERRUPT, keys_for(game, move))
        interrupted += [took] if thinking else []
        game.play(move)
        time.sleep(0.5)
    print(f"{name}: while a hint is being sought, in {spread(interrupted)}")


def main(folder: Path) -> None:
    os.environ["SPIDERCORE_HOME"] = str(folder / "home")
    with served() as server, chromium(PHONE, motion=True) as page:
        play("served", page, server.address)
        scripts = page.run(SCRIPTS)
    with Table(store=":memory:", background=False) as table:
        first_view = len(gzip.compress(Session(table).report("page", table.view()).encode()))
    print(
        f"served: the scripts, the pictures and the first view are {(scripts + first_view) / 1000:.0f} kB compressed"
    )
    files = [path.read_bytes() for path in write_site(folder / "site").rglob("*") if path.is_file()]
    size, compressed = sum(map(len, files)), sum(len(gzip.compress(each)) for each in files)
    print(f"site: {size / 1e6:.1f} MB, or {compressed / 1e6:.1f} compressed")
    with hosted(folder / "site") as host, chromium(PHONE, motion=True) as page:
        page.open(host.address)
        print(f"site: playable after {page.run('return performance.now()') / 1000:.1f} s on a first visit")
        play("site", page, host.address)
        starts = [page.reload().run("return performance.now()") for _ in range(7)]
        print(f"site: playable from a warm cache in {spread(starts)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
