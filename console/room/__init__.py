"""The people round the table, and what they all know. Gestures see this and no more."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import Any

from console.handsets.source import Abilities
from console.pace import Pace
from console.players import Player
from console.preferences import Preferences
from console.room.chips import chips, tracks
from console.room.handsets import SeatHandsets
from console.room.lessons import Lessons
from console.scenes import Button, Card, Dark, Public, Replay, Ring, Scene, Secret, for_eyes
from console.settings import Settings
from console.stage import PAUSE, SAY_AGAIN, SKIP_NIGHT, Stage
from console.words.takeovers import Aside, Takeovers
from console.words.texts import Texts
from console.words.wording import Utterance, Wording
from engine.game import Setup
from engine.protocol import Ask, Event, Kind, Option, Pick, Seat
from engine.table import Exit
from engine.views import Record

_BOT = Abilities("bot")
# The endings to try on a text's name, by what its players hold. A phone is nearer to touch.
_FORMS = {
    "phone": ("_phone", "_touch"),
    "screens": ("_screens", "_touch"),
    "touch": ("_touch",),
    "alone": ("_alone", "_touch"),
}
_FAR_ON = 5  # wordings, so that the next round does not get the same one


class Room:
    """One table's seats and public record, with the words and the screen to reach them.

    It offers all that a gesture needs, and has no field for the box or the match.
    """

    def __init__(
        self, stage: Stage, preferences: Preferences, setup: Setup, players: Sequence[Player]
    ) -> None:
        self.stage = stage
        self.preferences = preferences
        self.button = preferences.button
        self.setup = setup
        self.narrator = setup.game.narrator()
        stage.game = setup.game.name
        self.record = Record(setup)  # as far as it has been told
        self.gone_home: set[Seat] = set()
        self.asides: list[Aside] = []
        self.earlier: list[Player] = []  # who have had their seats taken over
        self.known: dict[Seat, str] = {}  # the roles that a lone player knows
        self.bot_choice: Callable[[Seat, Ask], Pick] = lambda seat, ask: ()
        self.lessons = Lessons()
        self.seed = 0
        self.variety = preferences.variety  # where this game's wordings begin
        self.eyes_closed = False
        self.round = 0  # the night or turn, which varies the wording
        self.tools: tuple[Button, ...] = (Button(PAUSE, emblem="pause"),)
        self._texts_from: Texts | None = None
        self._keeps_a_secret = False
        self.reseat(players)

    def reseat(self, players: Sequence[Player]) -> None:
        self.players = list(players)
        self.words = Wording(self.texts, self.setup.game.name, players)
        self.people = [seat for seat in self.setup.seats if not self.player(seat).bot]
        ports = {seat: port for seat in self.people if (port := self.player(seat).port)}
        self.handsets = SeatHandsets(self.stage, ports)
        self.names_by_port = {port: self.words.name(seat) for seat, port in ports.items()}

    def hear(self, event: Event) -> None:
        """Takes a public event into the record."""
        if not event.public:
            return
        self.record.see(event)
        if event.kind in (Kind.DUSK, Kind.TURN):
            self.round = event.number
        elif event.kind is Kind.OUT and event.name == Exit.LEFT:
            self.gone_home.update(event.seats)

    def unveil(self, out: Event) -> None:
        """The role of one who is out enters the record only as it is shown."""
        events = self.record.events
        self.record = Record(
            self.setup, [out if one == out._replace(roles=()) else one for one in events]
        )

    # How the box is set

    @property
    def texts(self) -> Texts:
        if self._texts_from is not self.preferences.texts:  # the settings have changed
            self._texts_from = self.preferences.texts
            own = self.preferences.texts.in_game(self.setup.game.name)
            self._texts = own.at_table(self.setup.cast, self.setup.rules)
        return self._texts

    @property
    def pace(self) -> Pace:
        return self.preferences.pace

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    # Who is here

    @property
    def alive(self) -> list[Seat]:
        return self.record.alive

    @property
    def lone_player(self) -> Seat | None:
        return self.people[0] if len(self.people) == 1 else None

    @property
    def takeovers(self) -> Takeovers:
        return Takeovers(self.asides, self.earlier)

    def as_it_was(self) -> Record:
        """The record, with each seat worded as whoever sat in it then."""
        if not self.takeovers.seats:
            return self.record
        return Record(self.setup, self.takeovers.in_record(self.record.events))

    def player(self, seat: Seat) -> Player:
        return self.players[seat - 1]

    def only_bots(self, seats: Iterable[Seat]) -> bool:
        return all(self.player(seat).bot for seat in seats)

    def present(self) -> list[Seat]:
        """The people who have not gone home, in the game or out of it."""
        return [seat for seat in self.people if seat not in self.gone_home]

    def living_people(self) -> list[Seat]:
        return [seat for seat in self.people if seat in self.alive]

    def all_have_screens(self) -> bool:
        """Then nobody need close their eyes."""
        people = self.living_people()
        return bool(people) and all(self.can(seat).has_screen for seat in people)

    def onlookers(self) -> list[Seat]:
        """The people who are out, and still here."""
        return [seat for seat in self.present() if seat not in self.alive]

    def eyes_free(self) -> list[Seat]:
        return [seat for seat in self.alive if self.player(seat).eyes_free]

    # What they can do

    def can(self, seat: Seat) -> Abilities:
        return _BOT if self.player(seat).bot else self.stage.ports.abilities(self.player(seat).port)

    def ports(self) -> list[int]:
        return [port for seat in self.present() if (port := self.player(seat).port)]

    def away(self, seats: Iterable[Seat]) -> list[Seat]:
        """Those whose pad or phone is out of reach."""
        ports = self.stage.ports.away
        return [
            seat for seat in seats if self.player(seat).port in ports and seat not in self.gone_home
        ]

    def held_by(self, seats: Iterable[Seat]) -> str:
        """What these people answer with, as the texts name it."""
        abilities = [self.can(seat) for seat in seats if seat in self.people]
        buttons = [one.has_buttons for one in abilities]
        screens = [one.has_screen for one in abilities]
        if any(buttons):
            return "handset" if all(buttons) else "mixed"
        if any(screens):
            return "phone" if all(screens) else "screens"
        return "touch"

    def worded(self, section: str, name: str, seats: Iterable[Seat], then: str = "") -> str:
        """The text's name in the form for what these seats hold, such as `look_touch`."""
        held = self.held_by(seats)
        endings = _FORMS.get("alone" if self.lone_player and held == "touch" else held, ())
        forms = [name + ending + then for ending in endings]
        return next(
            (one for one in forms if self.words.key(section, one) in self.texts), name + then
        )

    # The voice and the screen

    @property
    def open_tools(self) -> tuple[Button, ...]:
        """For open eyes, and where no clock is running on a press."""
        return (*self.tools, Button(SAY_AGAIN, emblem="speaker"))

    def shuffled(self, cards: list[str], occasion: str) -> list[str]:
        """The same order each time that this hand is shown."""
        return Random(f"{self.seed}/{self.round}/{occasion}").sample(cards, len(cards))

    def line(self, name: str, /, *seats: Seat, **facts: object) -> Utterance:
        return self.nth_line(0, name, *seats, **facts)

    def nth_line(self, nth: int, name: str, /, *seats: Seat, **facts: object) -> Utterance:
        """For a line that can come again within a round, and should then have other words."""
        variant = self.variety + self.round + nth * _FAR_ON
        return self.words.line(name, *seats, variant=variant, **facts)

    def short_form(self, name: str, seat: Seat | None = None) -> str:
        """The name of an instruction, or of its short form once it has been learnt."""
        has_one = self.words.key("say", f"short.{name}") in self.texts
        return f"short.{name}" if self.lessons.is_learnt(name, seat) and has_one else name

    def instruction(self, name: str, /, *seats: Seat, **facts: object) -> Utterance:
        """One that is for the whole table."""
        return self.line(self.short_form(name), *seats, **facts)

    async def say(self, name: str, /, *seats: Seat, **facts: object) -> None:
        await self.stage.say(self.line(name, *seats, **facts))

    def ring(
        self,
        headline: str,
        emblem: str = "",
        *,
        lit: Iterable[Option] = (),
        ticked: Iterable[Seat] = (),
        offered: Sequence[Seat] | None = None,
        tappable: Sequence[Seat] = (),
        notes: Mapping[Seat, str] | None = None,
        glimpsed: bool = False,
        **details: Any,
    ) -> Ring:
        """The table with its public record. An offer fades the seats that are not in it."""
        looks: dict[Option, Any] = dict.fromkeys(ticked, "ticked") | dict.fromkeys(lit, "lit")
        seats = chips(
            self.record, self.words, looks, offered, tappable, notes or {},
            away=self.away(self.people), has_badges=not glimpsed,
            bots=set(self.setup.seats).difference(self.people),
        )  # fmt: skip
        usual: dict[str, Any] = {
            "tools": self.tools if glimpsed else self.open_tools,
            "facing": next((seat for seat in self.people if self.player(seat).deaf), None),
            "tracks": tracks(self.record, self.narrator.milestones(self.record)),
        }
        return Ring(chips=seats, headline=headline, emblem=emblem, **usual | details)

    def card(self, eyes: tuple[Seat, ...], title: str, **details: Any) -> Card:
        return Card(eyes=eyes, title=title, tools=self.tools, **details)

    def dark(self) -> Dark:
        if self.lone_player is not None and self.eyes_closed:
            skip = Button(SKIP_NIGHT, self.texts("button.skip_night"), "arrow_right")
            return Dark(tools=(*self.tools, skip), hint=self.texts("hint.asleep"))
        return Dark(tools=self.tools)

    def show(self, scene: Public) -> None:
        self.stage.show(self.as_seen(scene))

    def update(self, scene: Public, *, anew: bool = False) -> None:
        self.stage.update(self.as_seen(scene), anew=anew)

    def show_replay(self, scene: Replay) -> None:
        if not self.record.winner:
            raise RuntimeError("a replay is shown once the game is over")
        self.stage.show(scene)

    def as_seen(self, scene: Public) -> Scene:
        """With nobody else to see the screen, it keeps what a lone player knows in sight."""
        if self.lone_player is None or not isinstance(scene, Ring):
            return scene
        if scene.mirrored:  # nobody sits at the far side
            mood = scene.mood or ("night" if scene.night else "day")
            scene = replace(scene, mirrored=False, mood=mood)
        if not self.known or self.record.winner:
            return scene
        if self.setup.game.cards_move:  # a badge would say what somebody is now
            return for_eyes(None, scene, self.own_role())
        badged = [
            replace(chip, emblem=chip.emblem or self.known.get(seat, ""))
            for seat, chip in enumerate(scene.chips, start=1)
        ]
        return for_eyes(None, replace(scene, chips=tuple(badged)), self.own_role())

    def own_role(self) -> str:
        """A lone player's, and else nothing."""
        role = self.known.get(self.lone_player or 0)
        return self.texts("hint.you_are", role=self.texts(f"role.{role}.a")) if role else ""

    # Secrets

    @contextmanager
    def secret(self) -> Iterator[None]:
        """Only within can one be shown. However this is left, the screen and the LEDs go dark."""
        before = self._keeps_a_secret
        self._keeps_a_secret = True
        has_ended = False
        try:
            yield
            has_ended = True
        finally:
            self._keeps_a_secret = before
            self.stage.update(self.dark())
            self.handsets.lights_off(after_the_round=has_ended)

    def show_secret(self, scene: Secret) -> None:
        self.stage.show(self._veiled(scene))

    def update_secret(self, scene: Secret) -> None:
        self.stage.update(self._veiled(scene))

    def sees(self, eyes: Sequence[Seat]) -> bool:
        """Whether a lone player may see what these seats see. Always so for a real table."""
        if (lone := self.lone_player) is None:
            return True
        return lone in eyes or (lone not in self.alive and self.settings.out_players == "watch")

    def _veiled(self, scene: Secret) -> Scene:
        """A lone player need not really close their eyes: the screen does it for them."""
        if not self._keeps_a_secret:
            raise RuntimeError("a secret is shown within Room.secret, which blanks it")
        if scene.eyes is None or self.sees(scene.eyes):
            return scene
        return self.dark()


def seat_of(action: str) -> Seat | None:
    """The seat whose chip was tapped."""
    return int(action[5:]) if action.startswith("seat:") else None


def option_of(action: str) -> Option | None:
    """The seat, or the place off the table, that was tapped."""
    return action.removeprefix("place:") if action.startswith("place:") else seat_of(action)
