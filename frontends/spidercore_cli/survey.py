"""A survey: its journal, which lets it resume, and its summary."""

import hashlib
import json
import math
import statistics
import sys
import zlib
from collections import Counter
from importlib import metadata
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from spidercore import Registry, SpiderError
from spidercore.host.registry import plugin_files
from spidercore_cli.output import complain
from spidercore_cli.survey_players import Player, Result, in_processes, on_cluster
from spidercore_table.player.records import home


def run(
    player: Player, deals: range, jobs: int | None, scheduler: str | None, out: Path | None
) -> dict[str, Any]:
    """Play the deals that the journal lacks. A journal that was not asked for goes once it is complete."""
    settings: dict[str, Any] = {"variant": player.rules.name, "player": player.kind}
    if player.kind == "solver":
        settings |= {"seconds": player.seconds, "first": player.first}
    if len(player.registry.solvers) > 1:
        settings["solver"] = player.registry.solver().name
    header = settings | (
        {"plugins": edition} if (edition := _edition_of_the_plugins(player.registry)) else {}
    )
    path = out or home() / "surveys" / f"{zlib.crc32(repr((header, deals)).encode()):08x}.jsonl"
    try:
        results = _resume(path, header)
        waiting = [deal for deal in deals if deal not in results]
        if len(waiting) < len(deals):
            complain(f"Resuming: {len(deals) - len(waiting)} of {len(deals)} deals are done.")
        bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True))
        with path.open("a", encoding="utf-8") as journal, bar:
            task = bar.add_task("Deals", total=len(deals), completed=len(deals) - len(waiting))
            for result in (
                on_cluster(player, waiting, scheduler) if scheduler else in_processes(player, waiting, jobs)
            ):
                results[result["deal"]] = result
                print(json.dumps(result), file=journal, flush=True)
                bar.advance(task)
        if out is None:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise SpiderError(
            f"Cannot keep the survey's results in {path}: {error.strerror}. Try --out FILE."
        ) from error
    except KeyboardInterrupt:
        complain("Interrupted. The same command goes on from here.")
        raise
    return settings | summarise([results[deal] for deal in deals])


def _edition_of_the_plugins(registry: Registry) -> str | None:
    """A digest of the code of every plugin that is not ours, so that results from before an edit are not used."""
    sources = [file.source for file in plugin_files(registry)]
    for point in metadata.entry_points(group="spidercore"):
        module = sys.modules.get(point.module.partition(".")[0])
        if (file := getattr(module, "__file__", None)) and not (
            point.dist and point.dist.name == "spidercore"
        ):
            files = sorted(Path(file).parent.rglob("*.py")) if hasattr(module, "__path__") else [Path(file)]
            sources += [each.read_bytes() for each in files if each.is_file()]
    return hashlib.sha256(b"\0".join(sources)).hexdigest()[:16] if sources else None


def _resume(path: Path, settings: dict[str, Any]) -> dict[int, Result]:
    path.parent.mkdir(parents=True, exist_ok=True)
    data = path.read_bytes() if path.exists() else b""
    if not data:
        path.write_text(json.dumps(settings) + "\n", "utf-8")
        return {}
    *lines, cut = data.split(b"\n")
    try:
        header, *results = map(json.loads, lines)
        found = {
            result["deal"]: result for result in results if result.keys() >= {"verdict", "moves", "seconds"}
        }
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        header = None
    if header != settings:
        raise SpiderError(
            f"{path} holds something other than this survey, with these plugins as they now are: "
            "choose another --out."
        )
    with path.open("r+b") as file:
        file.truncate(len(data) - len(cut))
    return found


def wilson(won: int, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a win rate."""
    z = statistics.NormalDist().inv_cdf(0.975)
    middle, spread = won + z * z / 2, z * math.sqrt(won * (games - won) / games + z * z / 4)
    return max(0.0, (middle - spread) / (games + z * z)), min(1.0, (middle + spread) / (games + z * z))


def summarise(results: list[Result]) -> dict[str, Any]:
    moves = [result["moves"] for result in results if result["verdict"] == "won"]
    lost = sum(result["verdict"] == "unwinnable" for result in results)
    step = max(1, math.ceil((max(moves) - min(moves) + 1) / 12)) if moves else 1
    bins = Counter(count // step * step for count in moves)
    starts = range(min(bins), max(bins) + 1, step) if bins else ()
    return {
        "games": len(results),
        "won": len(moves),
        "unwinnable": lost,
        "bounds": [wilson(len(moves), len(results))[0], wilson(len(results) - lost, len(results))[1]],
        "win_rate": len(moves) / len(results),
        "interval": wilson(len(moves), len(results)),
        "mean_moves": statistics.fmean(moves) if moves else None,
        "median_seconds": statistics.median(result["seconds"] for result in results),
        "histogram": [{"from": start, "to": start + step - 1, "games": bins[start]} for start in starts],
    }


def report(summary: dict[str, Any]) -> str:
    low, high = summary["interval"]
    lines = [
        f"{summary['variant']}, {summary['player']} player: {summary['won']} of {summary['games']} won, "
        f"{summary['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%})."
    ]
    if summary["unwinnable"]:
        lines.append(f"Proved unwinnable: {summary['unwinnable']}.")
    if summary["player"] == "solver" and (
        undecided := summary["games"] - summary["won"] - summary["unwinnable"]
    ):
        least, most = summary["bounds"]
        lines.append(
            f"Undecided: {undecided}. So between {least:.1%} and {most:.1%} of all deals can be won."
        )
    if summary["won"]:
        lines.append(f"Moves in a win, {summary['mean_moves']:.1f} on average:")
        tallest = max(row["games"] for row in summary["histogram"])
        for row in summary["histogram"]:
            lines.append(
                f"{row['from']:5}-{row['to']:<5}{'#' * math.ceil(40 * row['games'] / tallest)} {row['games']}"
            )
    return "\n".join(lines)
