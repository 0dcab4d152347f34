"""How long everything at the table lasts, in seconds. None of it has been timed with people."""

from dataclasses import dataclass, fields, replace

# Hands
LOCK = 1.0  # a hold this long makes a choice; no click lasts so long
RUN_AFTER = 0.5  # a held blue button runs the marker
RUN_EVERY = 0.25
TOGETHER = 0.3  # two who share a marker and press within this mean one step
LATE = 0.25  # a press may land this long after the name that it is meant for
HOLD_TO_PAUSE = 2.0
DOUBLE_TAP = 0.45  # a second tap this soon was meant for the screen that took the first
AIM = 0.2  # nobody aims at a new button sooner
STILL = 1.0  # a rest this long ends a run of fast clicks
SLOWEST_CLICKS = 5.5  # presses further apart than this make no rhythm

# Motors and lights. A coin motor takes about 0.1 s to start or stop.
TICK = 0.15
TICK_GAP = 0.2
BLINK = 0.4
LONG_BUZZ = 5 * TICK
LAMP = 30.0  # shows an answer to a question that has no clock
FLASH = 0.3  # one card of a hand
FLASH_EVERY = 0.55
FLASH_REST = 0.6  # before the hand is flashed again

# The voice
BREATH = 0.25  # between two lines
LATE_SPEECH = 8.0  # the longest that a slow voice may hold up the next line
ROLE_SOUND = 0.9  # opens a role's call
PASSAGE = 5.0  # a silence this long ends what "say that again" repeats

# Secrets
BLANK = 1.5  # after every secret, while its owner's eyes close
OPEN_EYES = 1.0  # from the long buzz until a card is being read
WORD = 0.33  # to read one word of a card
WARNING = 3.0  # before a night step ends
ASK_AGAIN = 2  # times, before the box asks what to do
SLOW_BEAT = 4.0  # past its first window, a night step can end only on these
REMIND_EVERY = 3  # of those beats
DAWDLE = 0.15  # the share of steps that run on by chance, so that a slow one shows nobody
DAWDLE_ON = 0.5  # and the chance of each further beat
MOST_DAWDLED = 2  # beats in a night with cards off the table
NEVER_WAITS = 2.5  # times as long, for a role that may be gone or spent
EACH_PICK = 0.6  # times as long again, for each pick after the first
EACH_PLACE = 1.5  # more for each further card off the table, which is a click or two away

# Suspense
REVEAL = 2.0  # between who and what
REPLAY = 60.0  # the ending's replay, about

# Ballots
EACH_VOTE = 0.3  # in the count

# Talk
TALK_EACH = 20  # for each living player
SHORTEST_TALK = 90
LONGEST_TALK = 360
MORE_TALK = 30.0
TALK_WARNINGS = (30, 10)
LATE_WARNING = 0.5  # any later, and it would name the wrong second
LEAST_TALK_LEFT = 5.0  # after a pause
SAVE_TALK_EVERY = 15.0
LULL = 6.0  # with no line, tap or press, before a bot speaks up
LULL_IN_COMPANY = 20.0  # the same where people may be arguing, and it only writes
TO_SPARE = 1.5  # between a remark and a warning or the end, in case the voice is slow
TO_NOTICE = 5.0  # a written remark stays this much longer than it takes to say
LULL_GROWS = 2.0  # at most, by a second for each that a bot has filled

# Waiting
NAME_THE_ABSENT = 10.0
MOST_NAMED = 4  # of those whom the table waits for
TO_COME_BACK = 15.0  # the least that is left of a clock, for a seat that was out of reach
MOMENT_AWAY = 8.0  # closed eyes wait this long for a seat that reconnects by itself
PATIENCE = 8.0  # in the practice round
WELCOME = 8.0  # a latecomer's greeting stays this long
GLANCE = 0.2  # between two looks at something that sends no news
SOON = 0.03  # the same, where the table is waiting for it
DISK = 0.005  # and where it is waiting for the disk
STALL = 1.5  # a program that stood still this long has cost somebody their time
UNNOTICED = 0.25  # a wait this short needs no word
APPLAUSE = 8.0  # for the champion, before a box that is being switched off goes on
DIM_AFTER = 300.0
CLOCK_TICK = 1.0
ANIMATION = 0.8

# Mock hands and bots
TAP = 0.06
REACT = 0.5
INTO_THE_PAUSE = 3.0  # from a tap on its button until the menu is up, also at night
EACH_TAP = 1.0  # in a menu
LOOK_AGAIN = 1.5  # at what the box wants, after an absence; it outlasts a hold
READY_TO_VOTE = 8.0
BOT_CARDS = 2.0  # who is a bot is public, so bots need not take a person's time
BOT_CARDS_ALONE = 0.5  # with nobody to talk to meanwhile
BOT_NIGHT = 3.0  # with one person at the table, nobody else can time a step

STRETCH = {"relaxed": 1.5, "normal": 1.0, "quick": 0.75}
CALL_STRETCH = {"relaxed": 1.6, "normal": 1.0, "quick": 0.8}


@dataclass(frozen=True)
class Pace:
    """The times that the table's settings stretch."""

    look: float = 5.0  # at the least; a longer card gets more
    dial: float = 6.5
    dial_each: float = 0.16  # more for each living player
    dial_places: float = 5.0  # in place of both, for a pick among the few cards off the table
    dial_together: float = 3.0  # more where several may have to agree
    rest: float = 3.0  # to take back the last pointed vote
    answer: float = 4.0
    meeting: float = 6.0
    call: float = 1.0  # a name in a roll call; LATE comes on top
    moment: float = 1.0  # to change one's mind, once all have answered
    agree: float = 3.0  # for a team to point, in the quick night
    colour: float = 3.0  # a hand can end only on these beats
    news: float = 1.0  # to take in an announcement
    table_talk: float = 4.0  # after a card, where nobody is left to press
    speech: float = 30.0  # a defence, or last words
    word: float = WORD
    phone_night: float = 20.0  # until the table is reminded


def pace_named(name: str, roll_call: str = "auto") -> Pace:
    """A roll call has a speed of its own, unless that is `auto`."""
    normal = Pace()
    times = {field.name: getattr(normal, field.name) * STRETCH[name] for field in fields(normal)}
    times["call"] = normal.call * CALL_STRETCH[name if roll_call == "auto" else roll_call]
    return replace(normal, **times)


def talk_time(living: int) -> float:
    """A discussion that fits the table, in whole half minutes."""
    seconds = min(max(TALK_EACH * living, SHORTEST_TALK), LONGEST_TALK)
    return MORE_TALK * round(seconds / MORE_TALK)
