"""A night and a day of Mafia with its accidents, and some of each other game. Stand-ins play."""

from tests.pi.table import SEATS

WAV_HEADER = 44
A_SECOND_OF_SOUND = 44100 * 2 * 2  # bytes, as QEMU records it


def deal(table, check):
    dealt = table.deal("mafia")
    roles = set(dealt.roles.values())
    shown = set()

    def shows_a_new_role(note):
        return note.kind in ("Card", "Poster") and note.scene["emblem"] in roles - shown

    def is_over(note):
        return note.phase == "night" and note.cues("dial")

    while shown != roles:
        note = table.wait("a role", lambda note: shows_a_new_role(note) or is_over(note), 120)
        if is_over(note):
            break
        role = note.scene["emblem"]
        table.guest.picture(f"deal-{role}")
        shown.add(role)
    check("the card of each role is shown", shown == roles, dealt.roles)


def night(table, check):
    table.be_playing("mafia")
    awake = table.wait_for_cue("dial").cue["ask"]["who"]
    before = table.pulses()
    table.sleep(2.5)
    pulsed = table.pulses() - before
    table.guest.picture("night")
    lit = {(seat, wire) for seat, wire in pulsed if wire != "buzzer"}
    leds = {(seat, wire) for seat in SEATS for wire in ("blue_led", "red_led")}
    check("every handset is lit, in both colours", lit == leds, sorted(lit))
    buzzed = {seat for seat, wire in pulsed if wire == "buzzer"}
    check("the sleepers' motors run too", buzzed >= set(SEATS) - set(awake), sorted(buzzed))
    check("the speaker has sounded", _has_sounded(table, "speaker.wav"))


def stall(table, check):
    table.be_playing("mafia")
    before = table.wait_for_cue("dial")
    table.guest.shell(f"kill -STOP {before.pid}; sleep 3; kill -CONT {before.pid}")
    paused = table.wait_for_offer("resume")
    check("3 s in a night step pause the game", paused.pid == before.pid and paused.game)
    _check_asked_again(table, check, before)


def speaker(table, check):
    table.be_playing("mafia")
    before = table.wait_for_cue("dial")
    table.guest.pull_speaker()
    title = table.wait("a pause", lambda note: note.kind == "Menu", 15).scene["title"]
    table.guest.picture("speaker-gone")
    check("pulling it pauses the night, and says why", "speaker" in title, title)
    table.guest.plug_speaker_in()
    table.wait_for_offer("resume")
    table.sleep(4)
    check("plugged in again, it speaks by itself", _has_sounded(table, "speaker-again.wav"))
    _check_asked_again(table, check, before)


def morning(table, check):
    table.be_playing("mafia")
    _check_picks(table.wait_for_cue("talk"), check, "the night's picks are those that were meant")


def power_cut(table, check):
    table.be_playing("mafia")
    before = table.wait("the talk", lambda note: note.cue["gesture"] == "talk", 180)
    table.guest.keep_journal()
    table.cut_power()
    after = table.go_on()
    is_kept = after.journal[: len(before.journal)] == before.journal
    added = after.journal[len(before.journal) :]
    only_claims = all(entry.get("kind") == "claim" for entry in added)  # new stand-ins speak anew
    check("the deal and the night are kept", is_kept and only_claims, added)
    check("the talk goes on", after.cue["gesture"] == "talk", after.cue["gesture"])


def ballot(table, check):
    table.be_playing("mafia")
    opened = table.wait_for_cue("call")
    table.guest.picture("ballot")
    counted = table.wait("the count", lambda note: len(note.moves) > len(opened.moves))
    place = min(counted.moves.keys() - opened.moves.keys())
    votes = dict(counted.moves[place].get("votes", ()))
    meant = {seat: pick[0] for seat, pick in counted.meant(place).items() if pick}
    check("every vote counts as it was meant", votes and votes == meant, f"{votes} of {meant}")
    table.wait("a total", lambda note: any(chip["note"] for chip in note.scene.get("chips", ())))
    table.guest.picture("count")


def traitor(table, check):
    table.guest.call("hold_back", "colour")  # a press would end the flashing
    table.deal("traitor")
    ask = table.wait_for_cue("colour").cue["ask"]
    before = table.pulses()
    table.sleep(3)
    flashed = {(seat, wire) for seat, wire in table.pulses() - before if wire != "buzzer"}
    table.guest.picture("traitor-hand")
    table.guest.call("hold_back", None)
    hand = {(ask["who"][0], f"{card}_led") for card in ask["options"]}
    check("the hand flashes on its holder's LEDs alone", flashed == hand, ask["options"])
    played = table.wait("a played card", _shows_a_played_card, 120)
    table.guest.picture("traitor-played")
    asks = [move["ask"] for move in played.moves.values()]
    check("a card is thrown, passed and played", asks == ["discard", "pass", "play"], asks)
    _check_picks(played, check, "each as it was meant")


def voyage(table, check):
    table.deal("voyage")
    table.wait_for_cue("yes_or_no", 240)
    table.guest.picture("voyage-approval")
    voted = table.wait("the answers", lambda note: len(note.moves) > 1)
    (_, team), (place, approval), *_ = voted.moves.items()
    meant = {seat: pick[0] for seat, pick in voted.meant(place).items()}
    check("a team is picked", len(team["pick"]) == 2, team["pick"])
    check("every answer counts as it was meant", dict(approval["answers"]) == meant, meant)


def midnight(table, check):
    table.deal("midnight")
    _check_picks(table.wait_for_cue("talk", 400), check, "the night's picks are those meant")
    table.wait("the end", lambda note: "rematch" in note.targets, 400)
    table.guest.picture("midnight-end")
    check("no output is left on at the end", not table.wires_on(), table.wires_on())


def _shows_a_played_card(note):
    return note.is_still and any(track["played"] for track in note.scene.get("tracks", ()))


def _check_asked_again(table, check, before):
    table.go_on()
    again = table.wait_for_cue("dial")
    is_same = again.cue["ask"] == before.cue["ask"] and again.moves == before.moves
    check("the step is asked again, with nothing picked", is_same, again.cue["ask"]["name"])


def _check_picks(note, check, claim):
    picks = {place: move.get("pick", []) for place, move in note.moves.items() if move["who"]}
    astray = [
        place
        for place, pick in picks.items()
        if set(pick) not in map(set, note.meant(place).values())
    ]
    detail = {note.moves[place]["ask"]: pick for place, pick in picks.items()}
    check(claim, any(picks.values()) and not astray, detail)


def _has_sounded(table, recording):
    samples = (table.guest.folder / recording).read_bytes()[WAV_HEADER:]
    return len(samples) - samples.count(0) > A_SECOND_OF_SOUND
