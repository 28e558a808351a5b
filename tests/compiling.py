"""On a clean clone every worker would compile the same kernels. Instead two of them compile half each."""

import os

from spidercore_solver.engines.patience import candidates, counting, sampling, search
from spidercore_solver.engines.spider import choosing, exhaustive, level, lookahead
from spidercore_solver.speed.choice import compiled_speed

SHARES = {
    "gw0": [*level.KERNELS, *exhaustive.KERNELS, search.explore, candidates.pick_endings, sampling.try_plan],
    "gw1": [lookahead.search, choosing.choose, counting.work_out],
}


def compile_this_workers_share():
    if (share := SHARES.get(os.environ.get("PYTEST_XDIST_WORKER"))) and (speed := compiled_speed()):
        speed.load(share)
