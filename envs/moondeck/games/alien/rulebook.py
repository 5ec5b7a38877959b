"""The whole rules in words, for a person or a prompt."""

from collections.abc import Callable, Mapping
from typing import Any

from moondeck.games.alien import wording
from moondeck.games.alien.content import content
from moondeck.games.alien.options import SEATINGS, Options
from moondeck.games.alien.sizes import LAB_PURGES, ROUNDS, SMALL_ALIENS


def rules_text(options: Options) -> str:
    seating, data = SEATINGS[options.players], content()
    bad = "one Bad Human" if seating.bad_humans == 1 else "two Bad Humans, who know each other"
    late = f" from round {seating.infects_from} on" * (seating.infects_from > 1)
    bonus = f" plus {seating.alien_health}" * (seating.alien_health > 0)
    infection = (
        f" Once a game{late}, the hidden Alien may `infect` in place of conferring, or when asked in a conference that "
        "the other began. The victim secretly gains an Infected Team card, and to everyone else it looks the same."
    )
    characters = {
        f"{name} (Health {c.health}, Inventory {c.inventory}, Plot {c.plot}, Threshold {c.threshold})": c
        for name, c in data.characters.items()
    }
    return "\n\n".join(
        [
            f"Hidden Alien is a game of secret sides for {options.players} players: one Alien, {bad}, and the rest "
            "Good Humans. Your top Team card is your side. Each player also has a public character, and is a Survivor, "
            "who starts in the Shelter with a hidden item, or of the Insertion Team, who starts at the Shuttle with a "
            "Rifle. Neither says anything of the side. Until it reveals, the Alien counts as a human.",
            "The station is a grid of three rows of four rooms, lettered A to L. Rooms that share a side are adjacent. "
            "Humans move through explored rooms only. Exploring turns an adjacent room up and moves you in. It brings "
            "an Exposure card one time in three, and a small alien one time in ten, and always in the Nest.",
            f"There are at most {ROUNDS} rounds. In each: an Event happens; each player makes one statement, true or "
            "not; if no objective is open, all vote on one of three; each takes a turn of two actions; small aliens "
            "act. Ballots are secret until all are in. A tied yes-or-no vote fails, and other ties fall at random. "
            "The dead, the revealed Alien and anyone in quarantine neither talk nor vote.",
            "An action is: move, explore, search, pick up, give or use an item, attack, play a Plot card, use an "
            "ability or a room (each once a turn), work, confer, call a vote, or reveal your Team card. Revealing an "
            "item is free, and only a revealed item gives its advantage. `pass` ends the turn. An objective lasts "
            "three rounds, and needs work in each of its rooms within one round. The last to work takes the reward.",
            "Over your Inventory or Plot limit, you discard down to it. Dropped items lie face up. Others there with "
            "a free slot may salvage them at once, and anyone may pick them up later. Objective cards take no slot. "
            "A card or an attack opens a response window for its target, if that player holds any Plot card; the "
            "attack of a small alien or of Fight Back opens none. A card for one side only shows everyone your Team "
            "card.",
            "An attack hits two times in three, and wounds by 1, or by 2 if armed. You die at 0 Health, with more "
            "Exposure cards than your Threshold, or Dramatically by a card. The dead show all their Team cards and "
            "drop everything. Whoever wounded a Good or Bad Human, or dealt it Exposure, in the round of its death or "
            "the one before, draws a penalty. The Alien can cancel any penalty by revealing, and a Bad Human most.",
            "Nobody sees an Exposure card, not even its holder, without an effect. Of the 30, two are Lethal radiation "
            f"and two are Infected. They act at the end. The Medical Lab discards only {LAB_PURGES} cards in a game.",
            "Two humans alone in a room may confer, each once a round, and both draw a Plot card." + infection,
            "A Bad Human may reveal once as an action, to look at any one Team card. The Alien may reveal as an "
            f"action, and must when it passes its Threshold. It then has Health of the round's number"
            f"{bonus} and three powers, wounds by 2, and moves through unexplored rooms. A hidden Alien that dies any "
            "other way is dead for good.",
            f"Small aliens, at most {SMALL_ALIENS}, have 1 Health and hit one time in two, for 1. Those of a room move "
            "one room together toward the nearest, then weakest, then loneliest human, and attack one human until it "
            "is dead. Once a turn, for an action, the revealed Alien may command one room of them: each may move one "
            "room, then attack or infect. A hit that infects deals a face-up Exposure card in place of a wound, and an "
            "Infected one brings the Infected Team card.",
            "Once a round a player may call a vote on quarantine, if the pod is empty, for anyone but the last one "
            "held. That character is locked in the pod at the Shuttle, gives its objective cards to the caller, turns "
            "up its Exposure, and shows its Team card to the caller alone. It misses its next turn, and then leaves. "
            "Until then it is in no room: Events and small aliens pass it by.",
            f"The escape comes when a majority votes to launch, or after the last round. It needs a ready shuttle and "
            f"a crew of {seating.crew} there, or all who are fit if they are fewer. Not fit are the revealed Alien, "
            "anyone in quarantine, and anyone whose card everyone has seen to be Alien or Infected. After one more "
            "Talk, each voter names a crew, and the most named board. The first aboard takes the Evidence if it is at "
            "the Shuttle and none of the crew holds it. A Bad Human among the crew may then reveal, and take someone "
            "left there along in quarantine. Whoever is in the pod stays behind unless taken so.",
            "All cards are then turned up: Lethal radiation kills, and Infected changes sides. The first of these that "
            "holds decides. 1. The Alien's side wins if no human gets away alive, or the Alien or an infected "
            "character is aboard outside quarantine. 2. The Bad Humans win if one is aboard alive, with the Alien or "
            "an infected character alive in quarantine. 3. The Good Humans win if one is aboard alive, and someone "
            "aboard alive holds the Evidence. 4. Nobody wins. You win with your side, dead or alive. An infected "
            "player wins only if it is itself aboard, free and alive.",
            _listing("Characters", characters, wording.character_words),
            _listing("Rooms", data.rooms, wording.room_words),
            _listing("Items", data.items, wording.item_words),
            _listing("Plot cards", data.plots, wording.plot_words),
            _listing("Alien Powers", data.powers, wording.power_words),
            _listing("Events", data.events, wording.event_words),
            _listing("Objectives", data.tasks, wording.task_words),
            _listing("Penalties", data.penalties, wording.penalty_words),
        ]
    )


def _listing(title: str, entries: Mapping[str, Any], words: Callable[[Any], str]) -> str:
    return "\n".join([f"{title}:", *(f"- {name}: {words(entry)}" for name, entry in entries.items())])
