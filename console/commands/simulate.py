"""`nattbord simulate`: bots play many games in the engine alone."""

import json
import multiprocessing
import os
import secrets
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from console.commands.rule_options import USUAL_TABLE, add_rule_options, chosen_setup, usual_table
from console.errors import BadInput
from console.games import DEFAULT, GAMES
from engine.bot import LEVELS
from engine.game import Game, Setup
from engine.house_rules import Switch, brief
from engine.protocol import NOBODY, Refused
from engine.tally import LENGTHS, Tally, play_games, sides_in, sides_of

BATCH = 25  # games that a core takes at a time
CHART_KINDS = (".png", ".svg", ".pdf")


class Batch(NamedTuple):
    """The games that one core plays at a time."""

    setup: Setup
    levels: Mapping[str, str]
    seed: int
    numbers: range


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--game", choices=list(GAMES), default=DEFAULT, help=f"default: {DEFAULT}")
    add("--players", metavar="N", help=f"a number, or all (default: {USUAL_TABLE})")
    add("--games", type=int, default=1000, metavar="N", help="at each table size (default: 1000)")
    add("--seed", type=int, help="the same seed gives the same result")
    add("--bots", choices=LEVELS, default="casual", help="default: casual")
    add(
        "--side", action="append", default=[], metavar="SIDE=LEVEL", help="one side's level of bots"
    )
    add_rule_options(parser)
    add("--jobs", type=int, metavar="N", help="how many cores to use (default: all)")
    add("--chart", type=Path, metavar="FILE", help="draw the win rate at every table size")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: Namespace) -> int:
    game = GAMES[args.game]
    for name in ("games", "jobs"):
        if (count := getattr(args, name)) is not None and count < 1:
            raise BadInput(f"--{name} must be 1 or more, not {count}")
    levels = _levels(game, args)
    players = _players(game, args)
    asked = _setups(game, game.sizes if players is None else [players], args)
    setups = asked
    if args.chart:
        _check_chart(args.chart)
        setups = _setups(game, game.sizes, args)
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed

    tallies = _play(setups, levels, seed, args.games, args.jobs or _cores())
    tables = [_table(setup, tallies[setup.players]) for setup in asked]
    report = {"game": game.name, "bots": levels, "seed": seed}
    report |= _totals(tables) if players is None else tables[0]
    print(json.dumps(report) if args.json else "\n".join(_lines(report)))
    if args.chart:
        _draw(args.chart, game, levels, tallies)
    return 0


def _players(game: Game, args: Namespace) -> int | None:
    """None is every size."""
    if args.players is None:
        return None if args.chart else usual_table(game)
    try:
        return None if args.players == "all" else int(args.players)
    except ValueError:
        raise BadInput(f"--players is a number or all, not {brief(args.players)}") from None


def _levels(game: Game, args: Namespace) -> dict[str, str]:
    levels = dict.fromkeys(sides_of(game), args.bots)
    for given in args.side:
        side, _, level = given.partition("=")
        if side not in (*levels, *game.lone_sides) or level not in LEVELS:
            raise BadInput(
                f"--side takes {' or '.join(levels)}, then =, then one of {', '.join(LEVELS)}; "
                f"not {brief(given)}"
            )
        levels[side] = level
    return levels


def _setups(game: Game, sizes: Sequence[int], args: Namespace) -> list[Setup]:
    """One for each of the sizes that the house rules fit."""
    setups = []
    why = ""
    for players in sizes:
        try:
            setups.append(chosen_setup(game, players, args))
        except Refused as refusal:
            why = str(refusal)
    if not setups:
        raise BadInput(why)
    return setups


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 60)  # Windows can wait for no more processes at once


def _play(
    setups: Sequence[Setup], levels: Mapping[str, str], seed: int, games: int, jobs: int
) -> dict[int, Tally]:
    starts = range(0, games, BATCH)
    batches = (
        Batch(setup, levels, seed, range(start, min(start + BATCH, games)))
        for setup in setups
        for start in starts
    )
    tallies = {setup.players: Tally() for setup in setups}
    jobs = min(jobs, _cores(), len(setups) * len(starts[:jobs]))
    with ExitStack() as stack:
        played: Iterator[tuple[int, Tally]] = map(_play_batch, batches)
        if jobs > 1:  # a plain kill would leave the workers to crash
            before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
            stack.callback(signal.signal, signal.SIGTERM, before)
            pool = multiprocessing.Pool(jobs, _leave_the_ending_to_the_parent)
            played = stack.enter_context(pool).imap_unordered(_play_batch, batches)
        pause = 0.1 if sys.stderr.isatty() else 10  # a log needs few updates
        bar = tqdm(total=games * len(setups), unit="game", mininterval=pause, file=sys.stderr)
        stack.enter_context(bar)
        for players, tally in played:
            tallies[players].add(tally)
            bar.update(tally.games)
    return tallies


def _leave_the_ending_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With a handler from its parent, a worker could outlive the signal that the pool ends it with.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _play_batch(batch: Batch) -> tuple[int, Tally]:
    return batch.setup.players, play_games(*batch)


def _table(setup: Setup, tally: Tally) -> dict[str, Any]:
    sides = list(sides_in(setup))
    if tally.wins(NOBODY):
        sides.append(NOBODY)
    endings = sorted(tally.endings.items(), key=lambda item: (-item[1], item[0]))
    return {
        "players": setup.players,
        "rules": _listed(setup),
        "games": tally.games,
        "wins": {side: tally.wins(side) for side in sides},
        "intervals": {side: [round(end, 4) for end in tally.interval(side)] for side in sides},
        "endings": {ending.reason: games for ending, games in endings},
        "length": {name: round(tally.mean(name), 2) for name in LENGTHS},
    }


def _listed(setup: Setup) -> dict[str, Any]:
    """The house rules, less the extra ones that stand as they usually do."""
    rules = dict(setup.rules)
    for rule in setup.game.house_rules(setup.players):
        if isinstance(rule, Switch) and rule.extra and rules[rule.name] == rule.default:
            del rules[rule.name]
    return rules


def _totals(tables: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    sides = dict.fromkeys(side for table in tables for side in table["wins"])
    return {
        "games": sum(table["games"] for table in tables),
        "wins": {side: sum(table["wins"].get(side, 0) for table in tables) for side in sides},
        "tables": tables,
    }


def _lines(report: Mapping[str, Any]) -> Iterator[str]:
    bots = " against ".join(f"{level} {side}" for side, level in report["bots"].items())
    yield f"{report['game'].title()}: {report['games']} games, {bots}, seed {report['seed']}"
    if "tables" in report:
        sides = [side for side in report["wins"] if side != NOBODY]
        yield "\nPlayers  " + "".join(f"{side + ' (95% interval)':26}" for side in sides)
        for table in report["tables"]:
            shares = "".join(f"{_share(table, side):26}" for side in sides)
            counts = [_rule(v) for v in table["rules"].values() if isinstance(v, Mapping)]
            yield f"{table['players']:7}  {shares}{'; '.join(counts)}"
        return
    yield f"  {'players':21}{report['players']}"
    yield from (f"  {name:21}{_rule(value)}" for name, value in report["rules"].items())
    yield "\nWins (95% interval)"
    yield from (f"  {side:20}{_share(report, side)}" for side in report["wins"])
    yield "\nHow the games ended"
    for reason, games in report["endings"].items():
        yield f"  {reason.replace('_', ' '):20}{games / report['games']:6.1%}"
    yield "\nA game has, on average"
    for name, mean in report["length"].items():
        if mean:
            yield f"  {name.replace('_', ' '):20}{mean:5.1f}"


def _share(table: Mapping[str, Any], side: str) -> str:
    if side not in table["wins"]:
        return ""
    low, high = table["intervals"][side]
    return f"{table['wins'][side] / table['games']:6.1%} ({100 * low:.1f} to {100 * high:.1f})"


def _rule(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{count} {kind}" for kind, count in value.items() if count)
    if isinstance(value, bool):
        return "on" if value else "off"
    return "as printed" if value is None else str(value)


def _check_chart(path: Path) -> None:
    """Before the games, which may take minutes."""
    from console.commands.outputs import guard_outputs  # late: each worker imports this module

    guard_outputs([("--chart", path)])
    if path.suffix.lower() not in CHART_KINDS:
        raise BadInput(f"the chart's name must end in one of {', '.join(CHART_KINDS)}: {path}")
    if not os.access(path.parent, os.W_OK):
        raise BadInput(f"cannot write {path}: its folder is missing or read-only")
    if find_spec("matplotlib") is None:
        raise BadInput(f"--chart needs matplotlib: {sys.executable} -m pip install matplotlib")


def _draw(path: Path, game: Game, levels: Mapping[str, str], tallies: Mapping[int, Tally]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3.6), dpi=100, layout="constrained")
    axes = figure.subplots()
    axes.axhspan(45, 55, color="0.92", label="45–55%")
    for side, colour, marker in zip(levels, ("#1f6fb5", "#c23b22"), "ox", strict=False):
        shares = [100 * tally.share(side) for tally in tallies.values()]
        low, high = ([100 * t.interval(side)[end] for t in tallies.values()] for end in (0, 1))
        label = f"{side} ({levels[side]} bots)"
        axes.plot(list(tallies), shares, color=colour, marker=marker, label=label)
        axes.fill_between(list(tallies), low, high, color=colour, alpha=0.2, linewidth=0)
    games = next(iter(tallies.values())).games
    axes.set_title(f"{game.name.title()}: {games} games at each size, with 95% intervals")
    axes.set(xlabel="Players", ylabel="Games won (%)", xticks=list(tallies), ylim=(0, 100))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    try:
        figure.savefig(path)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
