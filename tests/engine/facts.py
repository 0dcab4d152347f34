"""What each of the bots' sentences asserts, read from the events without the bots' own code."""

from itertools import product

ROLE_OF = {
    **dict.fromkeys(["found_mafia", "found_innocent"], "detective"),
    **dict.fromkeys(["saw_wolf", "saw_no_wolf", "wolf_in_middle", "no_wolf_in_middle"], "seer"),
    **{"fellow_mason": "mason", "robbed": "thief", "swapped": "trickster"},
}
FINDS = ("found_mafia", "saw_wolf")
ACCUSES = ("suspect", *FINDS)
CLEARS = ("found_innocent", "trust", "saw_no_wolf", "fellow_mason", "robbed")
OPINIONS = ("hunch", "good_feeling", "proves_nothing", "name_one_thing", "undecided", "my_word")


class Facts:
    def __init__(self, setup, events):
        self.setup, self.events = setup, list(events)

    def of(self, kind):
        return [event for event in self.events if event.kind == kind]

    def said(self, names, *seats):
        return any(one.name in names and one.seats == seats for one in self.of("claim"))

    def voted(self, voter, target):
        return any((voter, target) in count.votes for count in self.of("count"))

    def shown(self, seat):
        told = [*self.of("out"), *self.of("shown")]
        return {s: r for one in told for s, r in zip(one.seats, one.roles, strict=False)}.get(
            seat, ""
        )

    def was(self, seat, *, guilty):
        return self.shown(seat) and self.setup.is_villain(self.shown(seat)) == guilty

    def happened(self, name, seat):
        return any(event.name == name and event.seats == (seat,) for event in self.events)

    def roles(self, seat):
        own = [one for one in self.of("claim") if one.seats[0] == seat]
        return [role for one in own for role in one.roles or [ROLE_OF.get(one.name)] if role]

    def claimants(self, role):
        out = {event.seats[0] for event in self.of("out")}
        return [s for s in self.setup.seats if s not in out and self.roles(s)[-1:] == [role]]

    def later(self, first, then):
        return any(first(a) and any(map(then, self.events[n:])) for n, a in enumerate(self.events))

    def cards(self, colour, giver=None, receiver=None):
        played = [one.seats for one in self.of("card") if one.cards == (colour,)]
        return [(a, b) for a, b in played if giver in (None, a) and receiver in (None, b)]

    def stories(self, speaker, other, name=None):
        told = [one for one in self.of("claim") if one.seats == (speaker, other) and one.cards]
        return [one.cards for one in told if name in (None, one.name)]

    def swapped(self, *pair):
        swaps = [one for one in self.of("claim") if one.name in ("robbed", "swapped")]
        return [one.seats[0] for one in swaps if set(pair) <= set(one.seats[-2:])]

    def watches(self, *, red):
        """Each as its captain, its team and those who said yes."""
        watches = []
        for event in self.events:
            if event.kind == "turn":
                captain = event.seats[0]
            elif event.kind == "answers" and event.name == "approve":
                ayes = {seat for seat, answer in event.answers if answer == "blue"}
            elif event.kind == "answers" and ("red" in event.cards) == red:
                watches.append((captain, set(event.seats), ayes))
        return watches

    def proposals(self):
        """Each as whether it had a villain, and who said yes."""
        for event in self.events:
            if event.kind == "office" and event.name == "team":
                is_bad = any(self.was(seat, guilty=True) for seat in event.seats)
            elif event.kind == "answers" and event.name == "approve":
                yield is_bad, {seat for seat, answer in event.answers if answer == "blue"}

    def bear_out(self, point, me):
        name, x, y, role = point
        if name in OPINIONS:
            return True
        if name.endswith(("_me", "my_role", "my_cards")) and me not in (x, y):
            return False
        if name.startswith(("i_", "my_")) and x != me:
            return False
        red, clean = self.watches(red=True), self.watches(red=False)
        stood_red, stood_clean = (sum(x in team for _, team, _ in w) for w in (red, clean))
        cast = self.setup.cast

        def voted_past_y(event):
            return dict(event.votes).get(x, y) != y

        truths = {
            "claims_my_role": lambda: (
                cast.count(role) == 1 and self.roles(x)[-1] == self.roles(me)[-1] == role
            ),
            "role_was_shown": lambda: role in self.roles(x) and self.shown(y) == role,
            "one_too_many": lambda: (
                x in self.claimants(role) and len(self.claimants(role)) > cast.count(role)
            ),
            "changed_story": lambda: self.roles(x)[0] == role and len(set(self.roles(x))) > 1,
            "called_guilty": lambda: self.said(FINDS, y, x),
            "vouched_for_villain": lambda: self.said(CLEARS, x, y) and self.was(y, guilty=True),
            "accused_innocent": lambda: self.said(ACCUSES, x, y) and self.was(y, guilty=False),
            "voted_for_innocent": lambda: self.voted(x, y) and self.was(y, guilty=False),
            "spared_villain": lambda: (
                self.was(y, guilty=True)
                and self.later(voted_past_y, lambda e: (e.name, e.seats) == ("voted_out", (y,)))
            ),
            "voted_otherwise": lambda: self.later(
                lambda e: (e.name, e.seats) == ("suspect", (x, y)), voted_past_y
            ),
            "accused_me": lambda: self.said(ACCUSES, x, me),
            "voted_for_me": lambda: self.voted(x, me),
            "also_suspected": lambda: self.said(["suspect"], y, x),
            "voted_for_villain": lambda: self.voted(x, y) and self.was(y, guilty=True),
            "accused_villain": lambda: self.said(ACCUSES, x, y) and self.was(y, guilty=True),
            "villain_voted_for_me": lambda: self.voted(y, me) and self.was(y, guilty=True),
            "vouched_for_me": lambda: self.said(CLEARS, y, me),
            "my_role_is_undisputed": lambda: self.claimants(role) == [me],
            "was_wrong": lambda: self.voted(x, y) and self.was(y, guilty=False),
            # Mafia
            "victim_accused": lambda: self.said(ACCUSES, y, x) and self.happened("killed", y),
            "victim_voted": lambda: self.voted(y, x) and self.happened("killed", y),
            "was_saved": lambda: self.happened("saved", x),
            "why_the_victim": lambda: self.happened("killed", x),
            # Traitor
            "disputes_my_cards": lambda: any(
                a != b for a, b in product(self.stories(x, me), self.stories(me, x))
            ),
            "impossible_cards": lambda: any(
                one.cards[0] not in pair
                for one in self.of("card")
                if x in one.seats
                for pair in self.stories(x, sum(one.seats) - x)
            ),
            "red_again": lambda: sum(x in seats for seats in self.cards("red")) > 1,
            "buried_blue": lambda: (
                self.cards("red", y, x) and ("blue", "red") in self.stories(y, x, "passed")
            ),
            "played_red": lambda: self.cards("red", y, x),
            "passed_red": lambda: self.cards("red", x, y),
            "played_blue": lambda: self.cards("blue", y, x),
            "passed_blue": lambda: self.cards("blue", x, y),
            "had_no_choice": lambda: ("red", "red") in self.stories(y, x, "passed"),
            # Voyage
            "red_watches": lambda: stood_red > 1,
            "stood_a_red_watch": lambda: any({x, y} <= team for _, team, _ in red),
            "picked_a_red_watch": lambda: any(x == captain for captain, _, _ in red),
            "backed_a_red_watch": lambda: any(x in ayes for _, _, ayes in red),
            "fought_a_red_watch": lambda: any(x not in ayes for _, _, ayes in red),
            "fought_a_clean_watch": lambda: any(x not in ayes for _, _, ayes in clean),
            "clean_watches": lambda: stood_clean and not stood_red,
            "untried": lambda: not (stood_clean or stood_red),
            "why_this_team": lambda: self.of("turn")[-1].seats == (x,),
            "refused_us": lambda: any(x not in ayes and bad for bad, ayes in self.proposals()),
            "backed_us": lambda: any(x in ayes and bad for bad, ayes in self.proposals()),
            "backed_the_crew": lambda: any(x in ayes and not bad for bad, ayes in self.proposals()),
            # Midnight
            "owned_up": lambda: "werewolf" in self.roles(x),
            "plain_villager": lambda: self.roles(x)[-1] == "villager",
            "my_card_moved": lambda: y in self.swapped(x),
            "got_a_wolfs_card": lambda: (
                self.swapped(x, y)
                and (
                    "werewolf" in self.roles(y)
                    or any(self.said(FINDS, s, y) for s in self.setup.seats)
                )
            ),
        }
        return truths[name.removeprefix("i_").removesuffix("_with_me")]()
