"""What a role of Mafia is made of. The roles themselves are in `roles.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final, NamedTuple, cast

from engine.game import Setup
from engine.mafia.effects import Effect
from engine.protocol import Ask, Pick, Unsupported, Word

if TYPE_CHECKING:
    from engine.mafia import Mafia

# The roles that are spoken of outside the table: in claims, and in the bots' reasoning.
DETECTIVE: Final = "detective"
SHERIFF: Final = "sheriff"
VILLAGER: Final = "villager"
MAFIA: Final = "mafia"
NOT_MAFIA: Final = "not_mafia"  # no role, but what a Detective who sees no roles may be told

Aim = Callable[[Any, Ask], Pick]  # given a bot of that level, and the ask

MOST_MAFIA = 5  # on that side, whatever their roles


class MafiaSide(Word):
    """Who wins together."""

    TOWN = "town"
    MAFIA = "mafia"
    JESTER = "jester"  # wins alone, by being voted out


class Finding(Word):
    """The claims of one who speaks as the Detective."""

    MAFIA = "found_mafia"
    INNOCENT = "found_innocent"


class Potions(NamedTuple):
    """The names of two acts, each good once a game, for a role that is shown another's pick."""

    after: str  # the role whose pick it is shown
    for_the_shown: str
    for_another: str

    @property
    def acts(self) -> tuple[str, str]:
        return self.for_the_shown, self.for_another


@dataclass(frozen=True, kw_only=True)
class Power:
    """What a role does when it wakes. It may always pick nobody.

    The functions must have names, as a lambda has not: the simulator pickles them.
    """

    effect: Effect
    casual_aim: Aim  # a random bot makes any legal pick
    sharp_aim: Aim
    picks: int = 1
    may_pick_self: bool = False
    may_pick_self_by: str = ""  # the house rule that allows it
    may_pick_mates: bool = True
    not_again: str = ""  # bars last night's picks, who were thus: "protected", "muted"
    open_bans: bool = False  # all know whom it may not pick, and so when it has too few
    once: bool = False  # in the whole game
    sees_role: bool = False  # of whom it picks, at once
    deadly: bool = False  # and so not used in a quiet first night
    potions: Potions | None = None


@dataclass(frozen=True, kw_only=True)
class PartingShot:
    """The right to take one player along on going out, other than by leaving."""

    casual_aim: Aim
    sharp_aim: Aim


@dataclass(frozen=True)
class Role:
    """One card of Mafia. Without a power or a role to wake with, it sleeps all night."""

    name: str
    side: MafiaSide
    power: Power | None = None
    wakes_with: str = ""  # the role whose call and power it shares
    most: int = 1  # in one cast
    worth: float = 0.0  # how much more than a villager a sharp bot wants it killed, or kept
    fewest: int = 1  # in a cast that has it at all
    seems: str = ""  # the role that the Detective is told instead
    knows_its_kind: bool = False  # from the deal, as all on the Mafia's side do
    parting_shot: PartingShot | None = None

    def __post_init__(self) -> None:
        if self.power and self.wakes_with:
            raise Unsupported(f"the {self.name} has a power of its own or shares one, not both")
        if self.power and not self.power.may_pick_mates and self.side != MafiaSide.MAFIA:
            raise Unsupported(f"the {self.name} knows no mates, so a ban on them would show them")


def roles_in(setup: Setup) -> Mapping[str, Role]:
    """The table of roles that this game of Mafia is played with, by name."""
    return cast("Mafia", setup.game).roles


def seeming(setup: Setup, role: str) -> str:
    """What the Detective is told of a player who has this role."""
    seems = roles_in(setup)[role].seems or role
    if setup.rules["detective_sees_role"]:
        return seems
    return MAFIA if setup.is_villain(seems) else NOT_MAFIA
