"""The rules in words."""

from moondeck.authoring import Sections, sections_text
from ..content.catalog import catalog
from ..content.options import Options
from .cards import card_words, hero_words, type_name

RULES = {
    "How to win": """Four heroes face the zombies for 14 turns, which count down. The heroes win at once when each
        corner of the centre board has a flare and two heroes stand on that board. The zombies win at the third dead
        hero, or when the count reaches 0.""",
    "The town": """The table is 12 by 12 squares, A1 to L12: four of six outer boards around a centre board of nine
        large spaces. Spaces that touch, even at a corner or through a wall, are adjacent. For a Random Building, one
        die picks an outer board on 2 to 5 and another the building by its numbers. On 1 the heroes choose, and on 6 the
        zombies. A building that is not allowed is rolled again.""",
    "Set-up": """Each hero starts in their own place, or with a free card in the middle if it is not on the table. Six
        counters, numbered 1 to 6, go face down into different Random Buildings that have no hero. Two dice are rolled,
        and that many of the 14 zombies are spread evenly over the pits. The zombies go first.""",
    "The Zombie turn": """Any airstrike falls. The zombies discard down to four cards and may discard one more, draw up
        to four, and may play cards for the start of the turn. Then each may step to an adjacent space, through walls.
        One that shares a space with a hero stays, and one next to a hero must step onto a hero. Every zombie in a
        hero's space fights, shared evenly among the heroes there. Last, the zombies may spawn: they roll a die, and
        that many new ones are spread evenly over the pits.""",
    "The Hero turn": """The heroes act one at a time, in any order. Each rolls a die and takes one Move Action, may
        exchange items with heroes in the same space, may make one ranged attack, and fights every zombie in the space.
        A move goes up to the roll, in eight directions. Walls block it, doors cannot be crossed diagonally, and
        entering a zombie's space ends it. A ranged attack needs range and a straight line that crosses no wall, except
        one that the shooter stands against.""",
    "Other Move Actions": """In a building, a hero may search for one Hero card, or reveal its counter, remove it, and
        roll a die: a roll above its number earns one Emergency Flare, out of the discards or the deck. In the Police
        Station a hero may take a Pump Shotgun from the discards. On a corner of the centre board, a hero may discard an
        Emergency Flare to place it.""",
    "Fights": """The hero rolls two dice and the zombie one. Both sides then use cards and abilities until both stop,
        the zombies at most one Fight card. The highest die wins, and the zombie wins ties. A hero who loses takes a
        wound. A hero who wins with doubles wounds the zombie, which kills an ordinary one.""",
    "Death": """A dead hero's items are discarded, and the hero rises as a Zombie Hero with the same health. It comes on
        top of the 14 ordinary zombies, waits a turn, and then moves 1 to 3 spaces. The hero's player may draw a random
        new hero, who enters a Random Building with a free card: in the Hero turn with a full turn, and in the Zombie
        turn safe from attack until it ends.""",
    "Airstrikes": """A strike destroys a Random Building for good. Figures in it take a wound and are moved to a nearest
        space outside, and figures next to it take a wound on 3 or more. Its counter goes to another Random Building,
        and its pits and lasting cards are removed. If the roll for the building is a 1 or a 6, or no building is left,
        everyone on the centre board takes a wound on 3 or more instead.""",
    "Cards": """Items lie face up. A hero carries four, of which two weapons, and any number of Emergency Flares. Other
        cards are hidden from the other side. Heroes cannot enter or search a building that is Taken Over, which one
        with a counter never is. The zombies that fill it wait a turn. The Zombie deck is reshuffled when it runs out,
        and the Hero deck is not.""",
}


def rules(options: Options) -> Sections:
    data, strikes = catalog(), options.airstrikes
    falls = f"An airstrike falls on each turn from {strikes} down to 1." if strikes else "No airstrike falls."
    split = f" The heroes are shared among {options.hero_players} players, who see each other's cards."
    prose = {title: " ".join(words.split()) for title, words in RULES.items()}
    prose["How to win"] += f" {falls}{split * (options.hero_players > 1)}"
    decks = {
        title: {f"{name} ({c.copies}, {type_name(c)})": card_words(c) for name, c in cards.items()}
        for title, cards in (("Hero cards", data.hero_cards), ("Zombie cards", data.zombie_cards))
    }
    heroes = {f"{name} ({h.health} health, {h.start})": hero_words(h) for name, h in data.heroes.items()}
    return {**prose, "Heroes": heroes, **decks}


def rules_text(options: Options) -> str:
    return f"Last Night on Earth: Airstrike.\n\n{sections_text(rules(options))}"
