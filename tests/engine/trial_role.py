"""A role that the box does not have, added as docs/adding.md says: effect and entry."""

from engine.mafia import Mafia
from engine.mafia.casual import CasualMafia
from engine.mafia.role import MafiaSide, Power, Role
from engine.mafia.roles import ROLES
from engine.mafia.sharp import SharpMafia


def poison(deeds, who, picked):
    for seat in picked:
        deeds.doomed[seat] = "drugged"


POISONER = Role(
    "poisoner",
    MafiaSide.TOWN,
    Power(
        effect=poison,
        once=True,
        deadly=True,
        casual_aim=CasualMafia.aim_when_sure,
        sharp_aim=SharpMafia.aim_when_sure,
    ),
)


def mafia_with(*roles):
    """The new roles wake after the Angel."""
    return Mafia((*ROLES[:3], *roles, *ROLES[3:]))
