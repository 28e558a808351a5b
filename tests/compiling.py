"""On a clean clone every worker would compile the same kernels. Instead two of them compile half each."""

import os

import spidercore
from spidercore_solver import paths
from spidercore_solver.hinting.taste import NO_FORESIGHT
from spidercore_solver.patience.learning import patience_at
from spidercore_solver.patience.searches import engine


def compile_this_workers_share():
    worker = os.environ.get("PYTEST_XDIST_WORKER")
    if worker not in ("gw0", "gw1") or not paths.kernels():
        return
    spider, freecell = spidercore.new_game("spider", 1), spidercore.new_game("freecell", 1)
    searches = paths.tuned(spider.rules, spider.position)
    if worker == "gw0":
        searches.warm_up()
        engine(patience_at(freecell.rules, freecell.position), freecell.position)
    else:
        searches.plans(2, every_move=False)
        searches.choices(2, every_move=False, foresight=NO_FORESIGHT)
