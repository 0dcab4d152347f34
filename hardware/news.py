"""What the handsets have to tell."""

from typing import NamedTuple


class Edge(NamedTuple):
    """A button went down or came up."""

    port: int
    colour: str  # "blue" or "red"
    down: bool
    at: float  # the first sample that saw it


class Fault(NamedTuple):
    """These handsets stopped answering, or answer again."""

    ports: tuple[int, ...]
    lost: bool  # False when they are back
