"""What a static site's review says of ten lost catalogue deals, under Pyodide in headless Chromium.

The games are lost by a player who makes a move at random for one hint in five.
"""

import os
import random
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import spidercore
from browser import as_drawn, chromium, hosted, write_site
from screens import until
from spidercore_solver.hints.pipeline import hint

SUMMARY = "return table.view.dialog?.name === 'review' && table.view.dialog.sections[1].items[0].label"


def lost_game(variant: str, chance: random.Random) -> spidercore.Game:
    registry = spidercore.Registry()
    while True:
        game = spidercore.new_game(
            variant, chance.choice(registry.solver().deals(registry.rules(variant))).number
        )
        while moves := hint(game.rules, game.position, foresight=False).moves:
            game.replay(moves if chance.random() < 0.8 else [chance.choice(game.legal_moves())])
        if game.status != "won":
            return game


def main(folder: Path) -> None:
    os.environ["SPIDERCORE_HOME"], chance = str(folder / "home"), random.Random(1)
    with hosted(write_site(folder / "site")) as host, chromium() as page:
        page.open(f"{host.address}?variant=spider&deal=1")
        for variant in islice(cycle(["spider", "spider-2suit", "spider-1suit"]), 10):
            (saved := folder / "game.json").write_text(spidercore.dumps(game := lost_game(variant, chance)))
            page.choose_file(saved)
            until(lambda game=game: page.drawn() == as_drawn(game))
            began = time.monotonic()
            page.run("table.do('cancel').then(() => table.do('review'))")
            while not (summary := page.run(SUMMARY)):
                time.sleep(1)
            print(f"{variant} {game.deal}, in {time.monotonic() - began:.0f} s: {summary}", flush=True)
            page.run("table.do('cancel')")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
