"""The `nattbord` command."""

import argparse
import gc
import importlib
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from console.commands.streams import OutputLost, guarded_streams
from console.errors import BadInput

COMMANDS = {
    "play": "the console (the default)",
    "demo": "watch bots play a whole game, headless",
    "referee": "settle game scripts",
    "simulate": "measure how fair a setup is",
    "history": "list, tell, export or delete past games",
    "check": "check the settings, the wiring and the machine",
    "texts": "print every text, to translate",
    "voice": "install a better voice",
    "install": "make a Raspberry Pi boot into the game",
    "off": "turn every LED and motor off",
    "bench": "measure this machine",
}
_OWN_FLAGS = ("-h", "--help", "--version")  # any other flag is one of `play`


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """The command's arguments, with the function that carries it out as `run`."""
    words = list(argv)
    if not words or (words[0].startswith("-") and words[0] not in _OWN_FLAGS):
        words.insert(0, "play")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

    parser = argparse.ArgumentParser(prog="nattbord", description="Narrates hidden-role games.")
    if words[0] in _OWN_FLAGS:
        from importlib.metadata import version  # too slow to import at every start

        parser.add_argument("--version", action="version", version=version("nattbord"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in [words[0]] if words[0] in COMMANDS else COMMANDS:  # the others would slow a start
        command = commands.add_parser(name, help=COMMANDS[name], description=COMMANDS[name])
        if name == words[0]:
            module = _load(name)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args, unknown = parser.parse_known_args(words)
    if unknown and unknown[0] in COMMANDS:
        parser.error(f"the command comes before its flags: nattbord {unknown[0]} ...")
    if unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    return args


def _load(command: str) -> ModuleType:
    """Imports make much that lasts and no garbage, so nothing is collected meanwhile."""
    name = f"console.commands.{command}"
    if name in sys.modules:  # freezing again would keep all garbage since the last time
        return sys.modules[name]
    gc.disable()
    try:
        return importlib.import_module(name)
    finally:
        gc.freeze()
        gc.enable()


def main(argv: Sequence[str] | None = None) -> int:
    with guarded_streams():
        try:
            return _run(sys.argv[1:] if argv is None else argv)
        except BadInput as error:
            print(f"nattbord: {error}", file=sys.stderr)
            return 2
        except KeyboardInterrupt:
            return 130
        except OutputLost as lost:
            if lost.reader_left:  # as in `nattbord demo | head`
                return 141
            print(f"nattbord: cannot write standard output: {lost}", file=sys.stderr)
            return 2


def _run(argv: Sequence[str]) -> int:
    try:
        args = parse(argv)
        status: int = args.run(args)
        return status
    finally:
        sys.stdout.flush()  # also after --help, which exits


if __name__ == "__main__":
    sys.exit(main())
