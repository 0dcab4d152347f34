"""What some seats are asked, and their answer so far. It is the same for every kind of seat."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from math import inf

from engine.protocol import YES, Ask, Event, Manner, Option, Seat


class Form(StrEnum):
    """What sort of answer is wanted. Each means has its own way to give it."""

    READY = "press"  # any press
    DONE = "talk"  # has had their say, and may take that back
    GO_ON = "draw"  # a press that is meant
    ROLE = "role"  # has seen the role
    READ = "read"  # nothing: it is only shown
    PICK = "pick"  # one or more of the options, marked and then locked
    BY_NAME = "by_name"  # a pick that is made as the names are read
    VOTE = "vote"
    HAND = "hand"  # the colour that is kept, of the cards that are shown
    YES_OR_NO = "yes_or_no"
    OWN_UP = "own_up"  # a deliberate yes, or silence


@dataclass(eq=False)
class Question:
    """`who` share one answer, which may change for as long as the question is open."""

    form: Form
    who: tuple[Seat, ...]
    title: str = ""
    options: tuple[Option, ...] = (YES,)  # those that may be locked
    shown: tuple[Option, ...] = ()  # if it is more than the options, which a glimpse would tell
    picks: int = 1
    picks_off_table: int = 1
    may_pass: bool = False
    text: str = ""
    note: str = ""  # may change while the question stands
    labels: Mapping[Option, str] = field(default_factory=dict)  # in place of the usual ones
    is_on_the_box: bool = False  # the box's screen shows its marker
    is_roster: bool = False  # names go on and off it, until a lock of nobody hands it in
    is_optional: bool = False  # nobody waits for it
    night: bool = False  # it must look the same, whoever is asked what
    ask: Ask | None = None  # the game's, where this stands for one
    nth: int = 0  # which of that ask's picks it begins with
    accused: tuple[Seat, ...] = ()  # the names of a vote that come first
    role: Event | None = None  # the one to show
    on_change: Callable[["Question"], None] = lambda question: None

    locked: list[Option] | None = None  # empty is "nobody"
    is_begun: bool = False  # the box has called for it, perhaps before a pause
    is_final: bool = False  # no pause may open it again
    marker: Option | None = None
    moved_at: float = inf
    refused: bool = False
    locks_at: float | None = None  # a hold is under way, and is complete then
    called: list[tuple[float, Option]] = field(default_factory=list)  # read out so far, and when
    _locks: dict[Seat, list[Option]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.shown = self.shown or self.options

    @property
    def is_answered(self) -> bool:
        return self.is_final if self.is_roster else self.is_whole

    @property
    def is_whole(self) -> bool:
        return self.locked is not None and (not self.locked or not self._lacks(self.locked))

    @property
    def is_secret(self) -> bool:
        """Only a count will be told, so nobody may learn who is slow to answer."""
        return self.form is Form.YES_OR_NO and self.ask is not None and not self.ask.shows_who

    @property
    def is_touched(self) -> bool:
        return self.moved_at < inf

    @property
    def lockers(self) -> list[Seat]:
        """Those whose own latest lock is the answer."""
        return sorted(seat for seat, locked in self._locks.items() if locked == self.locked)

    def mark(self, option: Option | None, now: float) -> None:
        self.marker = option
        self.moved_at = now
        self.refused = False

    def step(self, places: int, now: float) -> None:
        stops = (None, *self.shown)
        self.mark(stops[(stops.index(self.marker) + places) % len(stops)], now)

    def lock(self, option: Option | None, *by: Seat) -> None:
        """None is nobody. One that may not be picked is only refused."""
        if self.is_roster:
            self._enrol(option)
            return
        if option is None and not self.may_pass:
            return
        self.refused = option is not None and option not in self.options
        if self.refused:
            return
        self.locked = [] if option is None else self._with(option)
        self._locks |= dict.fromkeys(by, self.locked or [])
        self.on_change(self)

    def _enrol(self, option: Option | None) -> None:
        """A whole roster takes the marker off the names, so that the next lock hands it in."""
        names = self.locked or []
        if self.is_final or (option is None and not self.is_whole):
            return
        if option is None:
            self.finish()
            return
        self.refused = self.is_whole and option not in names
        if option in names:
            self.locked = [name for name in names if name != option] or None
        elif not self.refused:
            self.locked = [*names, option]
        if self.is_whole:
            self.marker = None
        self.on_change(self)

    def take_back(self) -> None:
        self.locked = None
        self.on_change(self)

    def begin(self) -> None:
        self.is_begun = True
        self.on_change(self)

    def finish(self) -> None:
        self.is_final = True
        self.on_change(self)

    def _with(self, option: Option) -> list[Option] | None:
        """The oldest makes room. In the open, a name that is locked again is let go."""
        before = self.locked or []
        others = [one for one in before if one != option and type(one) is type(option)]
        if option in before and not self.night and self._lacks(before):
            return others or None
        return [*others, option][-self._needed(option) :]

    def _needed(self, option: Option) -> int:
        return self.picks if isinstance(option, int) else self.picks_off_table

    def _lacks(self, locked: list[Option]) -> int:
        return self._needed(locked[0]) - len(locked)


def wants_a_roster(ask: Ask) -> bool:
    return ask.manner is Manner.OPEN and ask.picks > 1 and not ask.may_pass


def question_for(ask: Ask, form: Form, title: str) -> Question:
    """The one that all of `ask.who` share."""
    return Question(
        form, ask.who, title, ask.options, ask=ask, is_on_the_box=form is Form.PICK,
        picks=ask.picks, picks_off_table=ask.picks_off_table, may_pass=ask.may_pass,
        is_roster=wants_a_roster(ask),
    )  # fmt: skip
