"""A game told as a story: what the table saw during it, and what really happened afterwards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile, zip_longest
from typing import NamedTuple

from console.history.drama import Drama, drama_of, takeovers_of
from console.store import SavedGame
from console.words.texts import Texts, plainly
from console.words.wording import Wording
from engine.hindsight import LIE, cards_after
from engine.protocol import NO, Event, Kind, Place, Seat, winners

_OPENS_CHAPTER = (Kind.DUSK, Kind.DAWN, Kind.TURN)
_MOST_NAMED = 6
_A_CROWD = 4  # is more than this
_NAMES_A_LINE = 11
_MOST_VOTERS = 3  # who are named


class Ballot(NamedTuple):
    """A count, for drawing."""

    title: str
    rows: tuple[tuple[str, int, str], ...]  # for whom, how many, and from whom


class StoryLine(NamedTuple):
    """One thing that happened."""

    text: str
    emblem: str = ""
    turning: bool = False
    ballot: Ballot | None = None  # the lines of one count share it


class Chapter(NamedTuple):
    """A night, a day or a turn."""

    title: str
    lines: tuple[StoryLine, ...]


def public_story(events: Sequence[Event], words: Wording) -> list[Chapter]:
    return _chapters([e for e in events if e.public and e.kind is not Kind.END], words, 0)


def winners_of(saved: SavedGame) -> tuple[Seat, ...]:
    ends = [event for event in saved.events if event.kind is Kind.END]
    return winners(ends[-1], saved.sides) if ends else ()


def result_of(saved: SavedGame, texts: Texts) -> str:
    return texts.in_game(saved.game)(f"winner.{saved.winner}", count=len(winners_of(saved)))


def wording_of(saved: SavedGame, texts: Texts, *, with_signs: bool = False) -> Wording:
    texts = texts.in_game(saved.game).at_table(saved.cast or saved.roles, saved.rules)
    words = Wording(texts, saved.game, saved.players)
    return words.with_signs() if with_signs else words


def recap(
    saved: SavedGame, texts: Texts, drama: Drama | None = None, *, with_signs: bool = False
) -> list[Chapter]:
    """Every move, from the stored events. On the loop, it must be given the `drama`."""
    roles = saved.roles
    words = wording_of(saved, texts, with_signs=with_signs)
    texts = words.texts
    guesses = Counter(  # a villain knows the answer
        seat
        for seat, _ in saved.notes.get("guesses", ())
        if saved.sides[roles[seat - 1]] != saved.villains
    )
    right = Counter(
        seat
        for seat, guess in saved.notes.get("guesses", ())
        if saved.sides[roles[guess - 1]] == saved.villains
    )
    ghosts = tuple(
        StoryLine(words.text("recap", "guessed", seat, right=right[seat], count=made), "grave")
        for seat, made in sorted(guesses.items(), key=lambda item: -right[item[0]])
    )
    drama = drama or drama_of(saved)
    story = _chapters(drama.events, words, len(winners_of(saved)), whole=True)
    asides = tuple(
        StoryLine(words.text("say", aside.name, aside.seat), aside.name)
        for aside in takeovers_of(saved).asides()
    )
    turning_points = tuple(retelling(saved, drama, words).values())
    chapters = [
        *_cards(saved, words),
        Chapter(texts("recap.turning_points"), turning_points),
        *story,
        Chapter(texts("recap.suspects"), tuple(_suspects(saved, words))),
        Chapter(texts("recap.ghosts"), ghosts),
        Chapter(texts("recap.asides"), asides),
    ]
    return [chapter for chapter in chapters if chapter.lines]


def _suspects(saved: SavedGame, words: Wording) -> Iterator[StoryLine]:
    """Whom each guest named on a phone at night, the most often named first."""
    named: dict[tuple[Seat, str], Counter[str]] = {}
    for seat, suspect in takeovers_of(saved).suspicions(saved.notes.get("suspects", ())):
        named.setdefault((seat, words.name(seat)), Counter())[words.name(suspect)] += 1
    for (seat, _), counts in sorted(named.items(), key=lambda item: item[0][0]):
        suspects = words.texts.listed(name for name, _ in counts.most_common(_MOST_NAMED))
        yield StoryLine(words.text("recap", "suspected", seat, suspects=suspects), "eye_open")


def _cards(saved: SavedGame, words: Wording) -> list[Chapter]:
    """Who was what: before and after, in a game where that may differ."""
    roles: dict[Place, str] = dict(enumerate(saved.roles, start=1))
    last = cards_after(saved.events)
    first = cards_after(event for event in saved.events if event.kind is not Kind.SWAP)
    layouts = {"roles": roles}
    if roles and first != last:
        layouts = {"dealt": first, "last_cards": last}
    elif roles and len(last) > len(roles):
        layouts = {"dealt": first}
    return [who_was_who(cards, saved.sides, words, title) for title, cards in layouts.items()]


def who_was_who(
    cards: Mapping[Place, str], roles: Iterable[str], words: Wording, in_full: str = ""
) -> Chapter:
    """A crowd is "everybody else", unless it is told `in_full`, which is then its title's key."""
    texts = words.texts
    holders = {role: [words.option(at) for at in cards if cards[at] == role] for role in roles}
    commonest = max(holders, key=lambda role: len(holders[role]), default="")
    rest = []
    if not in_full and (count := len(holders[commonest])) > _A_CROWD:
        del holders[commonest]
        rest = [
            StoryLine(texts("recap.everybody_else", role=texts.role(commonest, count)), commonest)
        ]
    lines = []
    for role, names in holders.items():
        for start in range(0, len(names), _MOST_NAMED):
            some = texts.listed(names[start : start + _MOST_NAMED])
            line = words.text("recap", "cast", names=some, role=texts.role(role, len(names)))
            lines.append(StoryLine(line, role))
    return Chapter(texts(f"recap.{in_full or 'who_was_who'}"), (*lines, *rest))


def _chapters(
    events: Sequence[Event], words: Wording, winning: int, whole: bool = False
) -> list[Chapter]:
    chapters: list[tuple[str, list[StoryLine]]] = [(words.text("head", "deal"), [])]
    votes: Event | None = None
    in_turn = False
    for event, following in zip_longest(events, events[1:]):
        if (
            event.kind is Kind.CHOICE
            and event.cards
            and following
            and following.kind is Kind.TURNING
        ):
            continue  # the turning point tells of this card
        if event.kind in _OPENS_CHAPTER:
            in_turn = event.kind is Kind.TURN
            title = words.text("recap", event.kind, *event.seats, number=event.number)
            chapters.append((title, []))
        elif event.kind is Kind.TALK and in_turn and chapters[-1][1] and not event.seats:
            chapters.append((words.text("recap", "ballot"), []))
        elif event.kind is Kind.CHOICE and event.name == "vote":
            votes = event
        elif event.kind is Kind.COUNT:
            chapters[-1][1].extend(_count(event, votes if whole and votes else event, words))
        elif event.name == LIE:
            lines = chapters[-1][1]
            lines[-1] = StoryLine(f"{lines[-1].text} {words.text('recap', LIE)}", "mask")
        elif line := line_of(event, words, winning):
            chapters[-1][1].append(line)
    return [Chapter(title, tuple(lines)) for title, lines in chapters if lines]


def retelling(
    saved: SavedGame, drama: Drama, words: Wording, most: int = 0
) -> dict[int, StoryLine]:
    """The turning points and the end, by their places; or an outline of at `most` so many lines."""
    events = drama.events
    weighty = (place for place, weight in enumerate(drama.weights) if weight)
    tellable = [place for place in weighty if moment_line(events, place, saved.roles, words)]
    turns = drama.turning_points(tellable)
    lines: dict[int, StoryLine] = {}
    last = ""
    for place in drama.outline(tellable, most - 1) if most else turns:
        nth = sum(events[told].name == events[place].name for told in lines)
        if line := moment_line(events, place, saved.roles, words, nth):
            when = _when(events[: place + 1], words)
            is_said = line.text.startswith(when) or (most and when == last)
            text = line.text if is_said else f"{when}: {line.text}"
            last = when
            lines[place] = line._replace(text=text, turning=place in turns)
    if saved.winner and (end := line_of(events[-1], words, saved.winners)):
        lines[len(events) - 1] = end._replace(turning=not most)
    return lines


def moment_line(
    events: Sequence[Event], place: int, roles: Sequence[str], words: Wording, nth: int = 0
) -> StoryLine | None:
    """An event told on its own, with what made it matter. `nth` turns the wordings round."""
    event = events[place]
    following = events[min(place + 1, len(events) - 1)]
    if event.kind is Kind.OUT:
        event = event._replace(roles=(roles[event.seats[0] - 1],))
    if (line := line_of(event, words, 0, nth)) is None:
        return None
    text = line.text
    is_a_look = event.kind is Kind.CHOICE and following.kind is Kind.ANSWER
    earlier = list(takewhile(lambda one: one.kind not in _OPENS_CHAPTER, events[place::-1]))
    hands = [one for one in earlier if one.kind is Kind.HAND]
    ballots = [one.votes for one in earlier if one.kind is Kind.CHOICE and one.name == "vote"]
    if event.kind is Kind.CARD and hands:
        facts = words.facts(event) | {"cards": words.texts.cards(hands[-1].cards)}
        text = words.text("recap", "true_hand", *event.seats, variant=nth, **facts)
    elif event.kind is Kind.OUT and event.name == "voted_out" and ballots:
        voters = [voter for voter, target in ballots[0] if target in event.seats]
        how = "by_many" if len(voters) > _MOST_VOTERS else "by_few"
        out = words.text("recap", f"put_out.{how}", *event.seats, *voters, count=len(voters))
        text = f"{out} {words.text('say', 'role_was', *event.seats, **words.facts(event))}"
    elif len(event.seats) == 1 and (event.kind is Kind.NEWS or is_a_look):
        role = words.texts(f"role.{roles[event.seats[0] - 1]}.a")
        text += " " + words.text("say", "role_was", *event.seats, role=role)
    elif following.name == LIE:
        return StoryLine(f"{text} {words.text('recap', LIE)}", "mask")
    return line._replace(text=text)


def _when(events: Sequence[Event], words: Wording) -> str:
    """The night, day or turn of the last of these."""
    marks = [one for one in events if one.kind in (*_OPENS_CHAPTER, Kind.TALK)]
    if marks and marks[-1].kind is Kind.DAWN:  # its report is of the night
        return words.text("recap", Kind.DUSK, number=marks[-1].number)
    opening = next((one for one in reversed(marks) if one.kind is not Kind.TALK), None)
    if opening is None:
        return words.text("head", "deal")
    if opening.kind is Kind.TURN and events[-1].name == "voted_out":
        return words.text("recap", "ballot")
    title = words.text("recap", opening.kind, *opening.seats, number=opening.number)
    return title.partition(":")[0]


def _count(count: Event, ballot: Event, words: Wording) -> Iterator[StoryLine]:
    """Such as "Runoff: 2 for Ann (Bo, Cy) · 1 for Bo (Ann)", over as few lines as will hold it."""
    lines: list[list[str]] = [[]]
    named = 0
    rows = []
    for seat, total in count.tally:
        voters = [words.name(voter) for voter, target in ballot.votes if target == seat]
        rows.append((words.name(seat), total, ", ".join(voters)))
        for start in range(0, max(1, len(voters)), _NAMES_A_LINE):
            some = voters[start : start + _NAMES_A_LINE]
            if named and named + len(some) > _NAMES_A_LINE:
                lines.append([])
                named = 0
            head = "…" if start else words.text("recap", "votes", seat, count=total)
            lines[-1].append(f"{head} ({', '.join(some)})" if some else head)
            named += len(some) + 1
    drawn = Ballot(words.text("head", count.name), tuple(rows))
    for n, parts in enumerate(filter(None, lines)):
        heading = "" if n else f"{words.text('head', count.name)}: "
        yield StoryLine(heading + " · ".join(parts), "ballot", ballot=drawn)


def line_of(event: Event, words: Wording, winning: int, nth: int = 0) -> StoryLine | None:
    step = event.roles[0] if event.kind is Kind.CHOICE and event.roles else ""
    if step and f"role.{step}.name" not in words.texts and words.texts.knows_the_game:
        return None
    facts, seats, emblem = words.facts(event), event.seats, event.name
    match event.kind:
        case Kind.HAND:
            section, name, emblem = "recap", f"hand.{event.name}", "cards"
        case Kind.CHOICE if event.to:
            section, name = "recap", f"choice.{event.name}"
            facts["who"] = words.texts.listed(map(words.option, event.to))
            if step:
                facts["role"] = words.texts.role(step)
            elif not (seats or event.cards) and words.key(section, name) in words.texts:
                name, facts["role"] = "no_choice", words.texts.role(event.name)
            emblem = (*event.cards, *event.roles, emblem)[0]
        case Kind.MEETING | Kind.ANSWER | Kind.SWAP if event.to and event.roles:
            section, name = "recap", f"{event.kind}.{event.name}"
            if words.key(section, name) not in words.texts:  # most are told by their pick
                return None
            facts |= _among_cards(event, words)
        case Kind.TURNING:
            section, name, emblem = "recap", f"turning.{event.name}", "star"
        case Kind.CLAIM:
            section, name, emblem = "say", f"claim.{event.name}", "talk"
        case Kind.ANSWERS:
            noes = [seat for seat, answer in event.answers if answer == NO]
            section, seats, emblem = "recap", tuple(noes), "ballot"
            name = f"answers.{event.name}" + ("" if NO in event.cards else "_all_yes")
            facts |= {"count": event.cards.count(NO), "of": len(event.cards)}
        case Kind.END:
            section, name, emblem = "say", f"end.{event.name}", "laurel"
            facts["count"] = winning
        case Kind.NEWS | Kind.MARK | Kind.OUT | Kind.CARD | Kind.SHOWN:
            section, name, emblem = "say", event.name, (*event.cards, emblem)[0]
            name += "_of_many" if len(seats) > _MOST_NAMED else ""
            if words.key("recap", f"told.{name}") in words.texts:  # the narrator's is not past
                section, name = "recap", f"told.{name}"
        case _:
            return None
    if words.key(section, name) in words.texts:
        text = words.text(section, name, *seats, variant=nth * (section == "recap"), **facts)
    elif words.texts.knows_the_game:
        return None
    else:
        about = [*map(words.name, seats), *map(words.option, event.places + event.cards)]
        text = ": ".join(filter(None, [plainly(event.name), ", ".join(about)])) + "."
    if event.kind is Kind.OUT and event.roles:
        text += " " + words.text("say", "role_was", *seats, **facts)
    if event.kind is Kind.END and seats:
        text += " " + words.text("say", "winners", *seats)
    return StoryLine(text, words.emblem(emblem), event.kind in (Kind.TURNING, Kind.END))


def _among_cards(event: Event, words: Wording) -> dict[str, str]:
    """The `roles` of a swap in hindsight are the cards as they lay before it."""
    texts = words.texts
    cards = [f"{words.option(at)} ({texts.role(role)})" for at, role in event.sighted.items()]
    return {
        "who": texts.listed(map(words.option, event.to)),
        "seen": texts.listed(cards),
        "place": texts.listed(map(words.option, event.places)),
        "taken": texts(f"role.{event.roles[-1]}.a"),
    }
