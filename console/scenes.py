"""What can be on the screen, as plain data. The director decides, and `screen` draws."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, dataclass_transform

from engine.protocol import Place, Seat

if TYPE_CHECKING:
    from engine.story import Milestone, Poll

Animation = Literal[
    "", "dusk", "dawn", "flip", "count", "win", "heartbeat", "fall", "spread", "loom", "arrows",
    "swap",
]  # fmt: skip
# The light and the landscape behind a ring. With none, it is day, or the lobby's candlelight.
Mood = Literal[
    "", "candle", "day", "night", "dawn", "suspense", "death", "saved", "good", "evil", "odd"
]


@dataclass_transform(frozen_default=True)
class _Plain:
    """Each subclass is a dataclass, which mypy keeps frozen.

    They share these methods, since writing them for each class would add a twentieth to the start.
    """

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        dataclass(eq=False, repr=False, kw_only=kw_only)(cls)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class Button(_Plain):
    """Something to tap, or a line of a list."""

    action: str  # what a touch reports; with none, this is a line of text
    label: str = ""
    emblem: str = ""
    value: str = ""
    lit: bool = False
    steps: str | None = None  # which of "-" and "+" are on offer; they report "action:-"
    repeats: bool = False  # it may be tapped fast, though each tap brings a new screen
    on: bool | None = None  # a switch
    note: str = ""  # a line under the label
    explains: bool = False  # a stepper's label reports "action", and a barred step "action:why-"


class Chip(_Plain):
    """One seat of the ring."""

    name: str
    look: Literal["plain", "lit", "ticked", "faded"] = "plain"
    emblem: str = ""
    note: str = ""
    action: str = ""
    sign: str = ""  # the emblem that is this seat's own
    is_bot: bool = False
    cards: tuple[str, ...] = ()  # those that this seat has played
    passed: tuple[str, ...] = ()  # those that others have played from what it passed
    offices: tuple[str, ...] = ()


class Track(_Plain):
    """How far it has come, and its length: such as the cards played of one colour."""

    card: str
    played: int
    goal: int
    milestones: tuple["Milestone", ...] = ()  # drawn in place of its pips


class Arrow(_Plain):
    """A move or a vote, from one seat to another."""

    source: Seat
    target: Seat
    colour: Literal["gold", "blue", "red"] = "gold"
    new: bool = True  # it grows with the animation; an old one is thin


class FaceUp(_Plain):
    """A role card in the replay, before its seat or off the table."""

    place: Place
    emblem: str
    lit: bool = False
    comes_from: Place | None = None  # it slides from there with the animation


class Bar(_Plain):
    """The votes for one player, on a page of the log."""

    name: str
    votes: int
    voters: str = ""


class Play(NamedTuple):
    """A card on its track, and the hands that it went through."""

    card: str
    seats: tuple[Seat, ...]


class Board(NamedTuple):
    """What the table argues from. A seat's sign stands in its texts as a letter."""

    cast: tuple[Button, ...]  # the roles that may still be in play, and how many of each
    plays: tuple[Play, ...]
    votes: tuple[Bar, ...]
    claims: tuple[Button, ...]  # the weightiest first
    titles: tuple[str, str]  # of the votes, and of the claims
    whole: Button  # a tap on the board opens all of it
    has_headline: bool = False  # in place of the cast


class Ledger(_Plain):
    """A page of the log: a row for each player, and a column for each team that was voted on."""

    names: tuple[str, ...]
    polls: tuple["Poll", ...]
    heading: str  # of the row of rounds
    legend: tuple[str, str]  # of a team's plates, and of its leader's mark


class Balance(_Plain):
    """The bar that shows how often each side wins."""

    left: str
    right: str
    share: float | None  # the left side's; None while it is being measured
    caption: str
    third: str = ""  # a side of its own, between the two
    third_share: float = 0.0


class Scene(_Plain, kw_only=True):
    """What every screen has."""

    tools: tuple[Button, ...] = ()  # small buttons that show an emblem alone
    until: float | None = None  # a countdown ends then
    locks_at: float | None = None  # a button is being held, and a ring is full then

    @property
    def eyes(self) -> tuple[Seat, ...] | None:
        """Who may look; None when all eyes are open."""
        return None


class Dark(Scene, kw_only=True):
    """Nothing to see."""

    hint: str = ""

    @property
    def eyes(self) -> tuple[Seat, ...]:
        return ()


class AnyRing(Scene, kw_only=True):
    """The table seen from above, with the moment's news in the middle."""

    chips: tuple[Chip, ...]
    headline: str
    emblem: str = ""
    hint: str = ""
    buttons: tuple[Button, ...] = ()
    tracks: tuple[Track, ...] = ()
    animation: Animation = ""
    night: bool = False
    mirrored: bool = True  # False where only the host reads
    facing: Seat | None = None
    mood: Mood = ""
    arrows: tuple[Arrow, ...] = ()
    places: tuple[Button, ...] = ()  # the cards off the table, face down, in place of the emblem
    code: tuple[tuple[bool, ...], ...] = ()  # a QR code's rows, in place of the emblem
    board: Board | None = None  # in place of the emblem and the headline


class Ring(AnyRing, kw_only=True):
    """The ring that all may see. It has no field for a secret."""


class Lobby(Ring, kw_only=True):
    """The seats, round a page that is laid out as a menu. Its `buttons` are the items."""

    footer: tuple[Button, ...] = ()


class Replay(AnyRing, kw_only=True):
    """The ring once the game is over, when nothing is secret any more."""

    face_up: tuple[FaceUp, ...] = ()
    hand: tuple[Button, ...] = ()  # a true one; the played card is lit


class SecretRing(AnyRing, kw_only=True):
    """The ring for those who are awake, or for a lone player."""

    eyes: tuple[Seat, ...] | None = None  # None where nobody else is there to see it
    reminder: str = ""  # what they know


class AnyCard(Scene, kw_only=True):
    """It is laid out alike, wherever its reader sits."""

    title: str
    emblem: str = ""
    text: str = ""


class Poster(AnyCard, kw_only=True):
    """A card that all may read."""


class Card(AnyCard, kw_only=True):
    """A role, a hand or an answer, for some eyes only."""

    eyes: tuple[Seat, ...] = ()
    hand: tuple[Button, ...] = ()
    action: str = ""  # the whole card can be held
    buttons: tuple[Button, ...] = ()


class Menu(Scene, kw_only=True):
    """A page for the host: a list of buttons, or a text. Two `tools` flank the title."""

    title: str
    emblem: str = ""
    text: str = ""
    items: tuple[Button, ...] = ()
    columns: int = 1
    balance: Balance | None = None
    footer: tuple[Button, ...] = ()
    done: float | None = None  # a progress bar, from 0 to 1
    bars: tuple[Bar, ...] = ()  # a ballot, in place of items and text
    ledger: Ledger | None = None  # likewise
    text_lines: int = 0  # kept for a text that changes, so that the items stay in their places


class Keyboard(Scene, kw_only=True):
    """Keys for typing a name."""

    title: str
    typed: str
    keys: tuple[tuple[Button, ...], ...]
    offers: tuple[Button, ...] = ()
    footer: tuple[Button, ...] = ()


class Title(Scene, kw_only=True):
    """The first screen."""

    motto: str
    games: tuple[Button, ...]
    languages: tuple[Button, ...]
    solo: tuple[Button, ...] = ()  # one under each game


Public = Dark | Ring | Poster | Menu | Keyboard | Title
Secret = SecretRing | Card


def for_eyes(eyes: tuple[Seat, ...] | None, ring: Ring, reminder: str = "") -> SecretRing:
    return SecretRing(**vars(ring), eyes=eyes, reminder=reminder)


class Picture(NamedTuple):
    """All that decides the pixels: an equal picture need not be drawn again."""

    scene: Scene
    subtitle: str = ""
    warning: str = ""
    clock: str = ""
    progress: float = 1.0  # of the scene's animation
    flat: bool = True  # read from all sides
    dimmed: bool = False
    fill: float = 0.0  # of the ring that a held button fills
    game: str = ""  # whose emblems it has


def _parts(value: object) -> Iterator[Button | Chip]:
    if isinstance(value, Button | Chip):
        yield value
    elif isinstance(value, tuple):
        for item in value:
            yield from _parts(item)


def actions(scene: Scene) -> list[str]:
    """All that a touch can report in this scene."""
    found = []
    for part in _parts(tuple(vars(scene).values())):
        if isinstance(part, Button) and part.steps is not None:
            found += [f"{part.action}:{step}" for step in part.steps]
            if part.explains:
                barred = [step for step in "-+" if step not in part.steps]
                found += [part.action, *(f"{part.action}:why{step}" for step in barred)]
        else:
            found.append(part.action)
    if isinstance(scene, Card):
        found.append(scene.action)
    return [action for action in found if action]


def repeating(scene: Scene) -> list[str]:
    parts = _parts(tuple(vars(scene).values()))
    return [part.action for part in parts if isinstance(part, Button) and part.repeats]
