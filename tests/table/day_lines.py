"""What must hold when the narrator tells of a ballot, a leaver, a role or the villains."""

import re
from functools import cache

NAMES = [f"Zed{letter}" for letter in "abcdefghijklmnop"]
_LIST = r"Zed.(?:,?(?: \w+)? Zed.)*"
_PARTS = {"name": "Zed.", "names": _LIST, "rest": _LIST, "count": r"\d+", "role": "[^.]+"}


def seats_in(text):
    return [NAMES.index(name) + 1 for name in re.findall("Zed.", text)]


def _counted(ballot, name, rest="", count=1):
    voters = ballot.voters[seats_in(name)[0]]
    return len(voters) == int(count) and (not rest or voters == {*seats_in(rest)})


OF_A_BALLOT = {
    "votes": _counted,
    "votes_from": _counted,
    "no_votes": lambda ballot: not ballot.leaders,
    "tie": lambda ballot, names: ballot.leaders == {*seats_in(names)},
    "abstained": lambda ballot, names: ballot.silent == {*seats_in(names)},
    "abstained_of_many": lambda ballot, count=1: len(ballot.silent) == int(count),
}
OF_THE_GAME = {
    "left": lambda truth, texts, name: {*seats_in(name)} <= truth.left,
    "role_was": lambda truth, texts, name, role: (
        role == texts(f"role.{truth.roles[seats_in(name)[0] - 1]}.a")
        or role not in {texts(f"role.{one}.a") for one in texts.sections("role")}
    ),
    "villains": lambda truth, texts, names: (
        seats_in(names) == list(filter(truth.is_mafia, range(1, len(truth.roles) + 1)))
    ),
}


@cache
def _patterns(texts, name):
    blanks = {part: f"<{part}>" for part in _PARTS if part != "count"}
    lines = {texts(f"say.{name}", n, count=count, **blanks) for n in range(9) for count in (1, 77)}
    escaped = (re.escape(line).replace("77", "<count>") for line in lines)
    return [re.sub(r"<(\w+)>", lambda m: f"(?P<{m[1]}>{_PARTS[m[1]]})", one) for one in escaped]


def check_by_day(said, truth, ballot, texts):
    """Returns the names of the wordings that it has."""
    names = set()
    for name in OF_A_BALLOT | OF_THE_GAME:
        for found in filter(None, (re.fullmatch(one, said) for one in _patterns(texts, name))):
            names.add(name)
            if name in OF_A_BALLOT:
                assert OF_A_BALLOT[name](ballot, **found.groupdict()), f"untrue: {said}"
            else:
                assert OF_THE_GAME[name](truth, texts, **found.groupdict()), f"untrue: {said}"
    return names
