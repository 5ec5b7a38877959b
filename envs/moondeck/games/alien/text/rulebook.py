"""The whole rules in words, for a person or a prompt. The docs show the same paragraphs."""

from collections.abc import Callable, Mapping
from typing import Any

from moondeck.authoring import Sections, sections_text
from ..content.catalog import catalog
from ..content.options import SEATINGS, Options
from ..content.sizes import LAB_PURGES, ROUNDS, SMALL_ALIENS
from . import cards


def paragraphs(players: int) -> dict[str, str]:
    seating = SEATINGS[players]
    bad = "one Bad Human" if seating.bad_humans == 1 else "two Bad Humans, who know each other"
    late = f" from round {seating.infects_from} on" * (seating.infects_from > 1)
    bonus = f" plus {seating.alien_health}" * (seating.alien_health > 0)
    return {
        "How to win": "Hidden Alien is a game of secret sides, on a station that its people must escape by shuttle. "
        "The Good Humans win by getting one of them away with the Evidence. The Bad Humans win by getting one of them "
        "away with the Alien, or someone infected, locked in quarantine. The Alien's side wins if no human gets away, "
        "or if the Alien or someone infected gets aboard free. An infection moves you to the Alien's side, and you may "
        "not learn of it until the end. The section on winning has the details.",
        "Sides": f"The {players} players are one Alien, {bad}, and Good Humans. Your top Team card is your side. Until "
        "it reveals, the Alien counts as a human. Each player has a public character and two Plot cards, and is "
        "either a Survivor, who starts in the Shelter with a hidden item, or of the Insertion Team, which starts at "
        "the Shuttle with Rifles. None of that says anything of the side.",
        "The station": "Three rows of four rooms are lettered A to L, and those that share a side are adjacent. F is "
        "the Shuttle, G the Shelter, and the rest start face down. Humans move through explored rooms only. Exploring "
        "turns an adjacent room up and moves you in. It brings an Exposure card one time in three, and a small alien "
        "one time in ten, or always in the Nest. A search draws an item, and each room allows only a few.",
        "A round": f"There are at most {ROUNDS} rounds, and each has a new first player. An Event happens. Each "
        "player makes one statement, true or not: accuse, vouch, report on someone whom it has tested or scanned, or "
        "say nothing. If no objective is open, all vote on one. Each takes a turn. Then small aliens act.",
        "A turn": "You have two actions: move, explore, search, pick up, give or use an item, attack, play a Plot "
        "card, use an ability or a room (each once a turn), work, confer, call a vote, or reveal as the Alien or a Bad "
        "Human. Revealing an item costs none, and only a revealed item gives its advantage. The turn ends with its "
        "last action, or sooner if you wish.",
        "Votes": "Ballots are secret until all are in. Whoever calls a vote has voted yes. A tied yes-or-no vote "
        "fails, and other ties fall at random. The dead, the revealed Alien and anyone in quarantine neither talk nor "
        "vote.",
        "Objectives": "A ballot has two Objective cards and the lower half of the Event. One of the cards is Ready the "
        "Shuttle until that is done, and then Copy the Records, which gives the Evidence. An objective lasts three "
        "rounds, and needs work in each of its rooms within one round. The last to work takes the reward.",
        "Cards": "Over your Inventory or Plot limit, you discard down to it. Plot cards are discarded face down. Items "
        "are given and dropped face up, and a gift cannot be refused. Others in the room with a free slot may salvage "
        "a dropped item at once, and anyone may pick it up later. Objective cards take no slot. No deck is reshuffled.",
        "Responses": "An attack, a Plot card or a used item lets its target respond, and a Plot card that "
        "targets no character lets each other character in the room. A player is asked whenever it holds any Plot "
        "card at all. After the first response nobody else is asked, and the two players may counter in turn. "
        "To play a card that is limited to one side, you show everyone your Team card.",
        "Fights and death": "An attack hits two times in three, and wounds by 1, or by 2 if armed. You die at 0 "
        "Health, with more Exposure cards than your Threshold, or Dramatically by a card. The dead show all their Team "
        "cards and drop everything. Each human who wounded a Good or Bad Human, or dealt it Exposure, in the round of "
        "its death or the one before, draws a penalty. Revealing cancels any penalty for the Alien, and some for a Bad "
        "Human.",
        "Exposure": "Nobody sees an Exposure card, not even its holder, without an effect. Of the 30, two are Lethal "
        f"radiation and two are Infected. They act at the end. The Medical Lab discards only {LAB_PURGES} in a game.",
        "Conferences": "Two humans alone in a room may confer, each once a round, and both draw a Plot card. The other "
        f"cannot refuse. Once a game{late}, the hidden Alien may `infect` its partner, whichever of them began. The "
        "victim secretly gains an Infected Team card, and to everyone else it looks the same: the other is asked "
        "whatever its side, and may always let the conference be.",
        "Revealing": "Once a game, a Bad Human may reveal to look at any one Team card. The Alien may reveal, and must "
        f"when it passes its Threshold. It drops its items and sheds its Exposure, has Health of the round's number"
        f"{bonus} and three powers, wounds by 2, and moves through unexplored rooms. A hidden Alien that dies any "
        "other way is dead for good.",
        "Small aliens": f"There are at most {SMALL_ALIENS}. They have 1 Health, and hit one time in two, for 1. Those "
        "of a room move one room together toward the nearest, then weakest, then loneliest human. Then each attacks "
        "once, and they keep to the same human until it is dead or gone. Once a turn, for an action, the revealed "
        "Alien may command one room of them: each may move one room, then attack or infect. A hit that infects deals a "
        "face-up Exposure card in place of a wound, and an Infected one brings the Infected Team card.",
        "Quarantine": "Once a round, if the pod is empty, a player may call a vote on anyone but the last one held. "
        "That character is locked in the pod at the Shuttle, gives its objective cards to the caller, turns up its "
        "Exposure, and shows its Team card to the caller alone. It misses its next turn, and then leaves. Until then "
        "it is in no room: Events and small aliens pass it by.",
        "The escape": f"It needs a ready shuttle and a crew of {seating.crew} there, or all who are fit if they are "
        "fewer. Not fit are the revealed Alien, anyone in quarantine, and anyone whose Alien or Infected Team card "
        "has been shown publicly. It comes after the last round, or when a majority votes to launch, which a player "
        "may call for once a turn from any room. After one more round of statements, each voter names a crew, if "
        "there is a choice, and the most named board. The first aboard takes the Evidence if it is at the Shuttle "
        "and none of the crew holds it. A Bad Human among the crew may then reveal, and take along in quarantine "
        "someone who was left there or in the pod. That one's Team cards are shown at once.",
        "Winning": "All cards are turned up: Lethal radiation kills, and Infected changes sides. The first of these "
        "that holds decides. (1) The Alien's side wins if no human gets away alive, or the Alien or an infected "
        "character is aboard outside quarantine. (2) The Bad Humans win if one is aboard alive, with the Alien's "
        "host or a known Infected alive in quarantine. An Infected Exposure card makes it known only if it was face "
        "up, or a Bad Human had seen it, before it was taken along. (3) The Good Humans win if one is aboard alive, "
        "and someone aboard alive holds the Evidence. (4) Nobody wins. You win with your side, dead or alive, but an "
        "infected player wins only if it is itself aboard, free and alive.",
    }


def rules(options: Options) -> Sections:
    data = catalog()
    characters = {
        f"{name} (Health {c.health}, Inventory {c.inventory}, Plot {c.plot}, Threshold {c.threshold})": c
        for name, c in data.characters.items()
    }
    events = {f"{name} (lower half: {event.objective.name})": event for name, event in data.events.items()}
    return {
        **paragraphs(options.players),
        "Characters": _worded(characters, cards.character_words),
        "Rooms": _worded(data.rooms, cards.room_words),
        "Items": _worded(data.items, cards.item_words),
        "Plot cards": _worded(data.plots, cards.plot_words),
        "Alien Powers": _worded(data.powers, cards.power_words),
        "Events": _worded(events, cards.event_words),
        "Objective cards": _worded(data.all_objectives, cards.objective_words),
        "Penalties": _worded(data.penalties, cards.penalty_words),
    }


def rules_text(options: Options) -> str:
    passing = "`pass` makes no statement, ends a turn, declines what is offered, or takes a penalty."
    return sections_text({**rules(options), "Notation": passing})


def _worded(entries: Mapping[str, Any], words: Callable[[Any], str]) -> dict[str, str]:
    return {name: words(entry) for name, entry in entries.items()}
