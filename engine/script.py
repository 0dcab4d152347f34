"""Game scripts: a deal and its moves as plain data, read, refereed and written."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from engine.game import Game, Setup
from engine.house_rules import Counts, Switch, brief, is_whole
from engine.journal import Entry, Leave, Move, Shuffle
from engine.match import Match, shuffler
from engine.protocol import VOTE, CardColour, Event, Kind, Option, Pick, Refused, Seat
from engine.table import Chance

_KEYS = ("game", "roles", "moves", "rules", "names", "seed", "name", "expect")
_SHUFFLE_KEYS = ("middle", "deck", "first", "reshuffles", "shuffles")
_MOVES = ({"ask", "pick"}, {"ask", "votes"}, {"ask", "answers"}, {"leave"}, {"leave", "during"})
_CARDS = {"B": CardColour.BLUE, "R": CardColour.RED}
_LETTERS: Mapping[Option, str] = {card: letter for letter, card in _CARDS.items()}
NIGHT_LEDS = Switch("night_leds", True)  # the box's rule, which no game sees


class ScriptError(Exception):
    """A script cannot be played: why, and at which move."""

    def __init__(self, why: str, move: int) -> None:
        super().__init__(why)
        self.move = move  # counted from 1; a bad setup is 0


@dataclass(frozen=True)
class Script:
    """A script that has been read. Its setup is checked, but not yet its moves."""

    setup: Setup
    shuffles: Mapping[str, Sequence[Pick]]
    moves: Sequence[Any]
    names: tuple[str, ...]
    seed: int
    night_leds: bool

    def chance(self) -> Chance:
        """The shuffles that the script fixes; the seed decides the others."""
        fixed = {name: list(orders) for name, orders in self.shuffles.items()}
        by_seed = shuffler(Random(self.seed))

        def shuffle(name: str, items: Pick) -> Sequence[Option]:
            if not fixed.get(name):
                return by_seed(name, items)
            order = fixed[name].pop(0)
            if sorted(map(str, order)) != sorted(map(str, items)):
                needed = ", ".join(f"{items.count(item)} {item}" for item in dict.fromkeys(items))
                raise Refused(f"with {self.setup.players} players, the {name} must be {needed}")
            return order

        return shuffle


def read_script(data: object, games: Mapping[str, Game]) -> Script:
    try:
        return _read(data, games)
    except Refused as refusal:
        raise ScriptError(str(refusal), 0) from None


def _read(data: object, games: Mapping[str, Game]) -> Script:
    if not isinstance(data, dict):
        raise Refused("a script is a JSON object, with no list around it")
    for key in data:
        if key not in _KEYS + _SHUFFLE_KEYS:
            raise Refused(
                f"a script has no {brief(key)}; it has {', '.join(_KEYS + _SHUFFLE_KEYS)}"
            )
    data = {key: value for key, value in data.items() if value is not None}
    name = data.get("game")
    if not isinstance(name, str) or name not in games:
        raise Refused(f"game must be {' or '.join(games)}, not {brief(name)}")
    game = games[name]
    roles = tuple(_list(data, "roles", str))
    middle = tuple(_list(data, "middle", str))
    if len(middle) != len(game.off_table):
        raise Refused(f"{name} has {len(game.off_table)} cards in the middle, not {len(middle)}")
    for role in roles + middle:
        if role not in game.sides:
            raise Refused(f"{name} has no role {brief(role)}; it has {', '.join(game.sides)}")
    game.set_up(len(roles))  # refuses a wrong number of players, before anything depends on it
    names = tuple(_list(data, "names", str))
    if names and len(names) != len(roles):
        raise Refused(f"there are {len(names)} names for {len(roles)} roles")
    seed = data.get("seed", 0)
    if not is_whole(seed):
        raise Refused(f"seed must be a whole number, not {brief(seed)}")
    given = data.get("rules", {})
    if not isinstance(given, dict):
        raise Refused('rules must be an object, like {"open_votes": false}')

    rules = dict(given)
    shuffles = _shuffles(data, roles, middle)
    night_leds = NIGHT_LEDS.read(rules.pop(NIGHT_LEDS.name, NIGHT_LEDS.default))
    for rule in game.house_rules(len(roles)):
        if isinstance(rule, Counts) and rule.shuffle in shuffles:
            rules.setdefault(rule.name, list(shuffles[rule.shuffle][0]))
    setup = game.set_up(len(roles), rules)
    return Script(setup, shuffles, _list(data, "moves", object), names, seed, night_leds)


def _list(data: Mapping[str, Any], key: str, of: type) -> list[Any]:
    value = data.get(key, [])
    if not isinstance(value, list) or not all(isinstance(item, of) for item in value):
        wanted = "a list of texts" if of is str else "a list"
        raise Refused(f"{key} must be {wanted}")
    return value


def _shuffles(data: Mapping[str, Any], roles: Pick, middle: Pick) -> dict[str, list[Pick]]:
    others = data.get("shuffles", {})
    if not isinstance(others, dict):
        raise Refused('shuffles must be an object, like {"route": [[2, 1, 3]]}')
    shuffles = {"roles": [roles + middle]}
    shuffles["pile"] = [_cards(text) for text in _list(data, "reshuffles", str)]
    if "deck" in data:
        shuffles["deck"] = [_cards(data["deck"])]
    if "first" in data:
        seats = range(1, len(roles) + 1)
        first = data["first"]
        if not is_whole(first) or first not in seats:
            raise Refused(f"first must be a seat from 1 to {len(roles)}, not {brief(first)}")
        shuffles["first"] = [(first, *(seat for seat in seats if seat != first))]
    for name in others:
        shuffles.setdefault(name, []).extend(map(tuple, _list(others, name, list)))
    return shuffles


def _cards(text: object) -> Pick:
    if isinstance(text, str):
        letters = "".join(text.upper().split())
        if all(letter in _CARDS for letter in letters):
            return tuple(_CARDS[letter] for letter in letters)
    raise Refused(f'a deck is a text of B and R, like "BBRB", not {brief(text)}')


def referee(script: Script) -> Match:
    """Plays every move, and the steps of roles that are gone."""
    number = 0
    try:
        match = Match(script.setup, script.chance())
        for move in script.moves:
            number += 1
            _play(match, move)
        _pass_idle_steps(match)
    except Refused as refusal:
        raise ScriptError(str(refusal), number) from None
    return match


def _pass_idle_steps(match: Match, until: object = None) -> None:
    while match.ask and not match.ask.who and match.ask.name != until:
        match.pick(())


def _play(match: Match, move: Any) -> None:
    if not isinstance(move, dict) or set(move) not in _MOVES:
        raise Refused('a move is {"ask"} with "pick", "votes" or "answers", or {"leave"}')
    _pass_idle_steps(match, until=(step := move.get("during")))
    if match.ask and step not in (None, match.ask.name, *match.setup.game.sides):
        raise Refused(f"there is no step {brief(step)} here; the game waits for {match.ask.name}")
    if "leave" in move:
        match.leave(move["leave"])
    elif match.ask and move["ask"] != match.ask.name:
        raise Refused(f"out of turn: the game waits for {match.ask.name}, not {brief(move['ask'])}")
    elif "pick" in move:
        match.pick(_list(move, "pick", object))
    elif "votes" in move:
        match.vote(by_seat(move["votes"]))
    else:
        match.answer(by_seat(move["answers"]))


def by_seat(votes: object) -> dict[Seat, Any]:
    """A move's votes or answers."""
    if not isinstance(votes, dict):
        raise Refused('votes must be an object, like {"2": 1}, and so must answers')
    read: dict[Seat, Any] = {}
    for voter, target in votes.items():
        text = str(voter).strip()
        if not text.isdecimal() or len(text) > 9:
            raise Refused(f"the voter {brief(voter)} is no seat")
        if int(text) in read:
            raise Refused(f"seat {int(text)} votes twice")
        read[int(text)] = target
    return {voter: target for voter, target in read.items() if target is not None}


def result(match: Match) -> dict[str, Any]:
    record = match.record()
    return {
        "winner": record.winner,
        "alive": record.alive,
        "next": match.ask.name if match.ask else None,
        **match.setup.game.results(record, match.events),
    }


def write_script(
    game: str, rules: Mapping[str, Any], names: Sequence[str], journal: Sequence[Entry]
) -> dict[str, Any]:
    """The script that plays this journal again. It needs no rules, so they may have changed."""
    script: dict[str, Any] = {"game": game, "names": list(names), "rules": dict(rules)}
    players = sum(isinstance(entry, Event) and entry.kind is Kind.ROLE for entry in journal)
    for entry in journal:
        if isinstance(entry, Shuffle):
            _write_shuffle(script, entry, players)
    return script | {"moves": list(_moves(journal))}


def _write_shuffle(script: dict[str, Any], shuffle: Shuffle, players: int) -> None:
    name, order = shuffle
    is_new = name not in script and name not in script.get("shuffles", ())
    letters = "".join(_LETTERS.get(card, "?") for card in order)
    if name == "roles" and is_new:
        script["roles"] = list(order[:players])
        script |= {"middle": list(order[players:])} if order[players:] else {}
    elif name == "first" and is_new and set(order) == set(range(1, players + 1)):
        script["first"] = order[0]
    elif name == "deck" and is_new and "?" not in letters:
        script["deck"] = letters
    elif name == "pile" and is_new and "?" not in letters:
        script.setdefault("reshuffles", []).append(letters)
    else:
        script.setdefault("shuffles", {}).setdefault(name, []).append(list(order))


def _moves(journal: Sequence[Entry]) -> Iterator[dict[str, Any]]:
    for entry in journal:
        if isinstance(entry, Leave) and entry.during:
            yield {"leave": entry.seat, "during": entry.during}
        elif isinstance(entry, Leave):
            yield {"leave": entry.seat}
        elif isinstance(entry, Move) and entry.who:
            yield spelt(entry)


def spelt(move: Move) -> dict[str, Any]:
    """As a script has it."""
    if move.ask == VOTE:
        return {"ask": VOTE, "votes": {str(voter): target for voter, target in move.votes}}
    if move.answers:
        return {"ask": move.ask, "answers": {str(seat): word for seat, word in move.answers}}
    return {"ask": move.ask, "pick": list(move.pick)}
