"""`nattbord demo`: a whole game through the real console, on virtual time."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from console.audio.speaker import Speaker
from console.box import Box
from console.choosers import OutOfMoves
from console.commands.options import (
    add_box_options,
    chosen_language,
    own_store,
    seconds,
    tell_losses,
)
from console.commands.outputs import guard_outputs
from console.commands.rule_options import (
    USUAL_TABLE,
    add_rule_options,
    chosen_setup,
    refuse_rule_options,
    usual_table,
)
from console.commands.script_file import read_scripts
from console.director.director import direct
from console.director.sitting import Sitting
from console.errors import BadInput
from console.games import DEFAULT, GAMES
from console.handsets.pads.sdl import PadError
from console.handsets.pads.virtual import VirtualPads
from console.handsets.ports import Ports
from console.handsets.wiring import load_wiring
from console.loop.headless import run_headless, wind_down
from console.loop.trace import Narration, Screenshots, Trace
from console.settings import Settings, read_settings
from console.stand_ins import seat_guests, stand_in
from console.stand_ins.away import Absences, absence
from console.stand_ins.mock_pads import hand_out_pads, virtual_pads
from console.words.languages import why_unreadable
from engine.match import Diverged, Match, shuffler
from engine.protocol import Refused
from engine.script import Script, ScriptError, referee, result
from hardware.mock import MockRig


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--game", choices=list(GAMES), help=f"default: {DEFAULT}")
    parser.add_argument("--players", type=int, metavar="N", help=f"default: {USUAL_TABLE}")
    parser.add_argument("--seed", type=int, help="the same seed gives the same game")
    parser.add_argument("--script", metavar="FILE", help="play this game script")
    parser.add_argument("--trace", type=Path, metavar="FILE", help="write phases, lines and pins")
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="a PNG of each prompt")
    parser.add_argument("--resume", action="store_true", help="go on with the game in --data")
    parser.add_argument(
        "--think", type=seconds, default=0, metavar="SECONDS", help="hands wait before they answer"
    )
    parser.add_argument("--night", choices=("sheet", "quick"), help="default: the setting")
    parser.add_argument(
        "--away", type=absence, action="append", default=[], metavar="SEAT:FROM-TO",
        help="that seat's handset, pad or phone is out of reach between those table seconds",
    )  # fmt: skip
    seats = parser.add_mutually_exclusive_group()
    seats.add_argument("--phones", action="store_true", help="every seat plays by phone")
    seats.add_argument("--pads", action="store_true", help="every seat plays by gamepad")
    parser.add_argument("--json", action="store_true", help="print the result alone")
    add_rule_options(parser)
    add_box_options(parser)


def run(args: Namespace, *, translations: Path | None = None) -> int:
    """`translations` is a data folder to take the texts from, where no game is to be saved."""
    data = args.data or translations
    if args.script or args.resume:
        refuse_rule_options(args, "a script or a saved game has its own rules")
    _guard(args)
    script = None if args.script is None else _script(args)
    settings = read_settings(args.data) if args.data else Settings()
    settings = replace(
        settings,
        language=_language(args.lang, settings, data),
        night=args.night or settings.night,
        night_leds=settings.night_leds and (script is None or script.night_leds),
    )
    rig = MockRig(load_wiring(args.wiring or "expanders21"))
    seed = script.seed if script and args.seed is None else args.seed
    with ExitStack() as stack:
        store = stack.enter_context(closing(own_store(args.data, threaded=False)))
        stack.callback(tell_losses, store)
        if not args.resume and store.waiting():
            raise BadInput(
                f"a game is waiting in {args.data}, and a new one would put it aside. Finish it on "
                "the console, let the bots finish it with --resume, or give another --data"
            )
        ports = Ports(rig.handsets, rig)
        box = Box(GAMES, ports, Speaker(), store, settings, data=data, seed=seed)
        trace = Trace(box)
        narration = Narration(box)
        shots = None
        box.stage.audience += [trace] if args.json else [trace, narration]
        if args.trace:
            with _writing(args.trace):
                # An old trace stays until there is a new one.
                file = stack.enter_context(args.trace.open("a", encoding="utf-8"))
        if args.screenshots:
            with _writing(args.screenshots):
                args.screenshots.mkdir(parents=True, exist_ok=True)
            shots = Screenshots(box, args.screenshots, args.size or (800, 480))
            box.stage.audience.append(shots)

        def after_step() -> None:
            trace.read_pins()
            if shots:
                with _writing(args.screenshots):
                    shots.take()

        sitting = _resumed(box, args, script) if args.resume else _dealt(box, args, script)
        try:
            _start(stack, sitting, trace, args, script)
        except BadInput:
            if not args.resume:  # or it would wait there, and block the next demo
                store.delete_game(sitting.id)
            raise
        with suppress(OutOfMoves):
            run_headless(box, after_step)
        wind_down(box, after_step)
        narration.flush()
        if args.trace:
            with _writing(args.trace):
                if args.trace.is_file():  # and no pipe
                    file.truncate(0)
                trace.write(file)
                file.flush()
        if shots and (older := shots.older()):
            print(f"nattbord: {older} older picture(s) lie in {args.screenshots}", file=sys.stderr)
        if not box.saving:
            print(f"nattbord: {_TROUBLE[str(store.trouble)]}", file=sys.stderr)
    if args.json:
        print(json.dumps(result(sitting.match) | {"roles": sitting.match.roles}))
    return 0


def _guard(args: Namespace) -> None:
    outputs = [("--trace", args.trace)]
    if args.screenshots:
        outputs += [("--screenshots", path) for path in Screenshots.places(args.screenshots)]
    inputs = [Path("/dev/stdin" if args.script == "-" else args.script)] if args.script else []
    guard_outputs(outputs, args.data, wiring=args.wiring, inputs=inputs)


def _start(
    stack: ExitStack, sitting: Sitting, trace: Trace, args: Namespace, script: Script | None
) -> None:
    box = sitting.box
    if args.phones:
        from console.stand_ins.mock_phones import hand_out_phones

        hand_out_phones(sitting, trace.phone_frame)
    pads = _hand_out_pads(stack, sitting, trace) if args.pads else None
    stand_in(sitting, script.moves if script else None, args.think)
    box.stage.phase("lobby")
    box.start(direct(sitting))
    stack.callback(box.stop)
    Absences(sitting, args.away, pads)


def _hand_out_pads(stack: ExitStack, sitting: Sitting, trace: Trace) -> VirtualPads:
    try:
        virtual = stack.enter_context(virtual_pads(sitting.box))
    except PadError as error:
        raise BadInput(f"there can be no virtual pads: {error}") from None
    hand_out_pads(sitting, virtual, trace.rumble)
    return virtual


def _language(typed: str | None, settings: Settings, data: Path | None) -> str:
    if typed:
        return chosen_language(typed, data)
    if why := why_unreadable(settings.language, data):
        print(f"nattbord: {why}", file=sys.stderr)
    return settings.language


_TROUBLE = {
    "not_saving": "this game was not saved: the disk is full, or cannot be written",
    "newer": "this game was not saved: the store is from a newer release, and is left untouched",
}


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None


def _script(args: Namespace) -> Script:
    scripts = list(islice(read_scripts(args.script, GAMES), 2))
    try:
        if not scripts:
            raise BadInput(f"{args.script} holds no script")
        if isinstance(script := scripts[0], ScriptError):
            raise script
        referee(script)
    except ScriptError as error:
        raise BadInput(f"{args.script}, move {error.move}: {error}") from None
    _hold_flags_to(args, "the script", script.setup.game.name, script.setup.players)
    if len(scripts) > 1:
        print(f"nattbord: playing the first script of {args.script}", file=sys.stderr)
    return script


def _hold_flags_to(args: Namespace, what: str, game: str, players: int) -> None:
    if args.game not in (None, game) or args.players not in (None, players):
        raise BadInput(f"{what} is {game} for {players}; the flags say otherwise")


def _dealt(box: Box, args: Namespace, script: Script | None) -> Sitting:
    if script:
        match = Match(script.setup, script.chance())
        names = list(script.names)
    else:
        try:
            game = GAMES[args.game or DEFAULT]
            players_wanted = usual_table(game) if args.players is None else args.players
            setup = chosen_setup(game, players_wanted, args)
        except Refused as refusal:
            raise BadInput(str(refusal)) from None
        match = Match(setup, shuffler(box.luck))
        names = box.texts.each("bot_names")
    players = seat_guests(box, match.setup.players, names)
    return Sitting.begin(box, match, players, box.store.new_evening())


def _resumed(box: Box, args: Namespace, script: Script | None) -> Sitting:
    if (saved := box.store.waiting()) is None:
        why = f" ({_TROUBLE[str(box.store.trouble)]})" if not box.saving else ""
        raise BadInput(f"no game is waiting; --resume looks in the folder given with --data{why}")
    _hold_flags_to(args, "the saved game", saved.game, len(saved.players))
    if script and referee(script).journal[: len(saved.journal)] != saved.journal:
        raise BadInput("the script does not begin with the moves of the saved game")
    try:
        sitting = Sitting.resume(box, saved, script.chance() if script else None)
    except Diverged as why:
        raise BadInput(f"the saved game cannot go on: {why}") from None
    if any(box.ports.is_pad(player.port) for player in saved.players):  # nobody would wake them
        ports = (guest.port for guest in seat_guests(box, len(saved.players)))
        pairs = zip(sitting.room.players, ports, strict=True)
        sitting.reseat(
            [one if one.bot else box.ports.fit(replace(one, port=port)) for one, port in pairs]
        )
    return sitting
