"""Puts one table's players, roles and events into words."""

from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

import assets
from console.players import Player
from console.words.names import names
from console.words.signs import signed, signs_of
from console.words.slips import GENTLE
from console.words.takeovers import EarlierSeat
from console.words.texts import Texts
from engine.protocol import MEETS, Ask, Event, Kind, Option, Seat

SIGN_OF = {"blue": "○", "red": "✕"}
COLOUR_OF = {sign: colour for colour, sign in SIGN_OF.items()}
_MOST_ANSWERS = 2
_WAKES_A_SEAT = ("look", "look_touch", "stop_clicking")


class Utterance(NamedTuple):
    """One thing that the narrator says."""

    text: str  # the subtitle
    speech: str
    aside: bool = False  # one name or option of many that are read out


def joined(*lines: Utterance) -> Utterance:
    return Utterance(" ".join(one.text for one in lines), " ".join(one.speech for one in lines))


def unsigned(text: str) -> str:
    """Without the ○ and ✕ that follow the colours in writing."""
    return text.replace("\u00a0○", "").replace("\u00a0✕", "")


def _spoken(player: Player, shown: str) -> str:
    if player.say_as and player.name and shown != player.name:
        return f"{player.say_as} {shown.rpartition(' ')[2]}"  # the number that tells it apart
    return player.say_as or shown


def _sounds_like(call: str, name: str) -> bool:
    """Also "Ada 2" and "Ada Olsen" answer to Ada."""
    return call.casefold() in (name.casefold(), *name.casefold().split())


class Wording:
    """The texts, with one table's names filled in."""

    def __init__(self, texts: Texts, game: str, players: Sequence[Player]) -> None:
        self.texts = texts = texts.in_game(game)
        self.game = game
        self.names = names(players, texts)
        self.signs = signs_of(players)
        self._spoken = [
            _spoken(player, name) for player, name in zip(players, self.names, strict=True)
        ]

    def with_signs(self) -> "Wording":
        """For the box's own screen, which draws each guest's sign before their name."""
        words = copy(self)
        words.names = list(map(signed, self.signs, self.names))
        return words

    def key(self, section: str, name: str) -> str:
        """A game's own wording comes before the common one."""
        own = f"{section}.in_{self.game}.{name}"
        return own if own in self.texts else f"{section}.{name}"

    def name(self, seat: Seat) -> str:
        return self._name_among(self.names, seat)

    def text(
        self, section: str, name: str, /, *seats: Seat, variant: int = 0, **facts: object
    ) -> str:
        return self._format(self.key(section, name), variant, self.names, seats, facts)

    def line(self, name: str, /, *seats: Seat, variant: int = 0, **facts: object) -> Utterance:
        key = self.key("say", name)
        shown = self.names
        spoken = self._spoken
        if name in _WAKES_A_SEAT:
            shown = self._called(shown)
            spoken = self._called(spoken)
        speech = self._format(key, variant, spoken, seats, facts)
        return Utterance(self._format(key, variant, shown, seats, facts), unsigned(speech))

    def caller(self, role: str) -> str:
        """What to call a role by, so that a player of that name does not wake."""
        role = role.removesuffix(MEETS)
        if f"role.{role}.name" not in self.texts:
            return role
        name = self.texts.role(role)
        if any(_sounds_like(name, other) for other in (*self.names, *self._spoken)):
            return self.texts("card.holder", role=name)
        return name

    def _called(self, names: Sequence[str]) -> list[str]:
        """The names as closed eyes may hear them: none can be taken for a role, or for all."""
        roles = self.texts.sections("role")
        calls = [*map(self.texts.role, roles), *self.texts.each("everybody")]
        return [
            self.texts("card.namesake", name=name)
            if any(_sounds_like(call, name) for call in calls)
            else name
            for name in names
        ]

    def spoken(self, text: str) -> Utterance:
        return Utterance(text, unsigned(text))

    def option(self, option: Option) -> str:
        """A seat's name, or the word for a role, a colour or a place off the table."""
        if isinstance(option, int):
            return self.name(option)
        keys = (f"role.{option}.name", f"card.{option}.title")
        key = next((key for key in keys if key in self.texts), "card.off_table")
        return self.texts(key, letter=option.upper())

    def answer(self, event: Event, but: Seat | None = None) -> str:
        """What a night step has shown, a line for each. A meeting does not name its reader.

        A game may have words of its own for a step, and for one that has shown nothing.
        """
        own = f"answer_to.{event.name}"
        line = own if self.key("head", own) in self.texts else "answer"
        lines = [
            self.text("head", line, name=self.option(place), role=self.texts(f"role.{word}.a"))
            for place, word in event.sighted.items()
            if place != but or event.kind is Kind.ANSWER
        ]
        none = self.key("head", f"no_{event.kind}.{event.name}")
        return self.texts(none) if not lines and none in self.texts else "\n".join(lines)

    def answers(self, events: Sequence[Event], but: Seat | None = None) -> list[str]:
        """A line for each; or one for each role, where a card could not hold so many."""
        if len(events) <= _MOST_ANSWERS:
            return [self.answer(event, but) for event in events]
        seen = {place: word for event in events for place, word in event.sighted.items()}
        groups = []
        for role in dict.fromkeys(seen.values()):
            holders = [self.option(place) for place, word in seen.items() if word == role]
            title = self.texts.role(role, len(holders))
            groups.append(self.texts("recap.cast", role=title, names=", ".join(holders)))
        return [". ".join(groups)]

    def shown_with(self, ask: Ask) -> str:
        """What a role learns before it picks: an earlier step's pick, and its own potions."""
        if not ask.after:
            return ""
        if not ask.unspent:
            return self.texts("potion.none")
        shown = self.text("potion", "shown" if ask.shown else "shown_nobody", *ask.shown)
        potions = self.texts.listed(self.texts(f"potion.{act}.name") for act in ask.unspent)
        return f"{shown} {self.texts('potion.left', potions=potions)}"

    def act(self, ask: Ask, seat: Option) -> str:
        """The seat's name, with what a pick of it would do where that differs from seat to seat."""
        if isinstance(seat, int) and seat in ask.acts:
            return self.text("potion", f"{ask.acts[seat]}.act", seat)
        return self.option(seat)

    def emblem(self, name: str) -> str:
        """Like a text, an emblem may have another form for this table, or for children."""
        cases = (*self.texts.cases, GENTLE) if self.texts.gentle else self.texts.cases
        forms = (case + name for case in cases)
        return next((form for form in forms if assets.has_emblem(form, self.game)), name)

    def call(self, option: Option) -> Utterance:
        text = self.option(option)
        return Utterance(text, self._spoken[option - 1] if isinstance(option, int) else text, True)

    def facts(self, event: Event) -> dict[str, Any]:
        """What a text about this event may mention, beside its seats."""
        facts: dict[str, object] = {"number": event.number}
        if event.roles:
            facts["role"] = self.texts(f"role.{event.roles[0]}.a")
        if event.cards:
            facts["cards"] = self.texts.cards(event.cards)
            facts["card"] = self.texts(f"card.{event.cards[0]}.name")
        return facts

    def _name_among(self, names: Sequence[str], seat: Seat) -> str:
        if not isinstance(seat, EarlierSeat):
            return names[seat - 1]
        return seat.guest.name or self.texts("player", number=seat)

    def _format(
        self,
        key: str,
        variant: int,
        names: Sequence[str],
        seats: Sequence[Seat],
        facts: dict[str, object],
    ) -> str:
        called = [self._name_among(names, seat) for seat in seats]
        about: dict[str, object] = {"count": len(called)}
        if called:
            about["name"] = called[0]
            about["other"] = called[-1]
            about["names"] = self.texts.listed(called)
            about["rest"] = self.texts.listed(called[1:])
        return self.texts(key, variant, **about | facts)
