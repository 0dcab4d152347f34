"""Installs this checkout in the emulated Pi, plays on it, and prints a line for each check."""

import argparse
import fcntl
import sys
from contextlib import suppress
from pathlib import Path

from tests.pi.card import CHECKOUT, Card
from tests.pi.guest import Trouble
from tests.pi.report import Report
from tests.pi.steps import games, lobby, network, upkeep
from tests.pi.steps.install import install
from tests.pi.table import Table

IN_ORDER = (
    *(lobby.start, lobby.corners, lobby.keyboard, lobby.idle, lobby.seats),
    *(lobby.pad, lobby.phone, lobby.kill, lobby.hang),
    *(games.deal, games.night, games.stall, games.speaker, games.morning, games.power_cut),
    *(games.ballot, games.traitor, games.voyage, games.midnight),
    *(network.wifi, network.hotspot),
    *(upkeep.power_off, upkeep.diagnosis, upkeep.off, upkeep.undo),
)
STEPS = {step.__name__: step for step in IN_ORDER}


def prepare(card, report, reuse):
    report.step = "install"
    card.clear_last_run()
    reuse = reuse and card.installed.exists()
    if reuse and card.is_up_to_date:
        card.pack(wheels=False)
        return
    card.pack(wheels=True)
    install(card, card.installed if reuse else card.blank, report.check)


def play(card, report, names):
    """After a step that breaks off, the next begins on the card as it was installed."""
    card.start_from(card.installed)
    table = Table(card.folder)
    try:
        for name in names:
            report.step = name
            try:
                STEPS[name](table, report.check)
            except (Trouble, OSError) as trouble:
                report.check("it runs to its end", False, trouble)
                wind_up(table, f"failed-{name}")
                card.start_from(card.installed)
        wind_up(table, "last")
    finally:
        table.cut_power()


def wind_up(table, picture):
    if table.is_on:
        with suppress(Trouble, OSError):  # the guest may be past answering
            table.guest.picture(picture)
            table.guest.keep_journal()
    table.cut_power()


def parse():
    parser = argparse.ArgumentParser(prog="python -m tests.pi.check", description=__doc__)
    parser.add_argument("cache", type=Path, help="as given to tests.pi.build")
    parser.add_argument("--reuse", action="store_true", help="refresh the last install")
    parser.add_argument(
        "--only", nargs="+", choices=STEPS, default=STEPS, metavar="STEP", help=", ".join(STEPS)
    )
    parser.add_argument("--skip", nargs="+", choices=STEPS, default=(), metavar="STEP")
    args = parser.parse_args()
    if not (args.cache / "card.img").exists():
        parser.error(f"there is no guest yet. Run: python -m tests.pi.build {args.cache}")
    if not any(CHECKOUT.glob("assets/phone/tweetnacl-*/nacl-fast.min.js")):
        parser.error("the guest needs this checkout's TweetNaCl. To fetch it, run: ./run --help")
    return args


def main():
    args = parse()
    report = Report()
    card = Card(args.cache.resolve())
    with (args.cache / "emulated-pi").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sys.exit(f"Another run is using {args.cache}.")
        try:
            prepare(card, report, args.reuse)
        except Trouble as trouble:
            report.check("it runs to its end", False, trouble)
        else:
            wanted = set(args.only) - set(args.skip)
            play(card, report, [name for name in STEPS if name in wanted])
    print(f"{report.passed} passed, {report.failed} failed. Pictures and logs: {card.folder}")
    return 1 if report.failed else 0


if __name__ == "__main__":
    sys.exit(main())
