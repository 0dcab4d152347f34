"""How Midnight is told: the cards that moved, and which stories of the night were lies."""

from collections.abc import Sequence

from engine.hindsight import cards_after, places_of
from engine.house_rules import Rules
from engine.midnight.evidence import MidnightEvidence
from engine.midnight.names import Card
from engine.midnight.stories import Story, card_claimed
from engine.protocol import Audience, Event, Kind
from engine.story import Narrator, Placed, Suspense, dealt
from engine.views import Record, sighted_by


class MidnightNarrator(Narrator):
    """In hindsight, a pick is told by what came of it."""

    def evidence(self, record: Record) -> MidnightEvidence:
        return MidnightEvidence(record)

    def retold(self, told: list[Placed], rules: Rules) -> list[Placed]:
        """The middle cards are for afterwards."""
        return [(at, event) for at, event in told if not (rules and event.kind is Kind.SHOWN)]

    def build_up(self, event: Event, record: Record) -> Suspense | None:
        if event.name == "taken_along":
            return Suspense("takes_aim", Card.HUNTER, headline="role.hunter.name")
        return None

    def in_hindsight(self, events: list[Event]) -> list[Event]:
        told: list[Event] = []
        awake: Audience = ()
        for event in events:
            cards = cards_after(told)
            if event.kind is Kind.CHOICE and event.to:
                awake = event.to
                if event.seats or event.places:
                    continue
                event = event._replace(name="kept_still", roles=event.roles or (event.name,))
            elif event.kind is Kind.SWAP:
                moved = tuple(cards[place] for place in places_of(event))
                event = event._replace(to=awake, roles=moved)
            elif event.kind is Kind.TURNING:
                event = event._replace(roles=(cards[event.seats[0]],))
            told.append(event)
        return told

    def is_lie(self, claim: Event, earlier: Sequence[Event]) -> bool:
        """A story is of the night, so a later swap makes no lie of it."""
        speaker, *about = claim.seats
        if not (card := card_claimed(claim)):
            return False
        if dealt(earlier)[speaker] != card:
            return True
        seen = sighted_by(speaker, earlier)
        saw_wolf = Card.WEREWOLF in seen.values()
        saw_them = list(seen) == about
        saw_the_middle = any(isinstance(place, str) for place in seen)
        swaps = [one for one in earlier if one.kind is Kind.SWAP and one.name == card]
        moved = {seat for swap in swaps for seat in swap.seats} - {speaker}
        is_true: dict[str, bool] = {
            Story.FELLOW_MASON: saw_them,
            Story.SAW_WOLF: saw_them and saw_wolf,
            Story.SAW_NO_WOLF: saw_them and not saw_wolf,
            Story.WOLF_IN_MIDDLE: saw_the_middle and saw_wolf,
            Story.NO_WOLF_IN_MIDDLE: saw_the_middle and not saw_wolf,
            Story.ROBBED: moved == set(about) and not saw_wolf,
            Story.SWAPPED: moved == set(about),
        }
        return not is_true.get(claim.name, True)
