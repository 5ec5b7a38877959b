"""Cards and heroes in words, from their data."""

from moondeck.authoring import handles
from ..content.catalog import CardEntry, HeroEntry, UseEntry
from ..content.tables import Aim, Does, Moment, Trait

_WHEN = {
    Moment.NEVER: "When drawn",
    Moment.FREE: "Outside a fight",
    Moment.HERO_START: "At the start of the Hero turn",
    Moment.BEFORE_MOVE: "Before the zombies move",
    Moment.SHOOT: "Ranged attack",
    Moment.CARD: "As a Zombie card is played",
    Moment.FIGHT_CARD: "As a Fight card is played against its holder",
    Moment.WOUND: "As a hero is wounded",
    Moment.LOSING_GUN: "As its holder loses a gun",
    Moment.BEATEN: "After a hero wins a fight",
    Moment.FIGHT: "In a fight",
    Moment.ZOMBIE_START: "At the start of the Zombie turn",
    Moment.MOVING: "As the zombies move",
    Moment.ZOMBIE_END: "At the end of the Zombie turn",
    Moment.MOVE_ROLL: "After a hero's move roll",
    Moment.GUN_KILL: "After a gun kills",
    Moment.BREAK_CHECK: "After an item passes a break check",
    Moment.FAITH: "As Faith is played",
}
handles(set(Moment) - {Moment.MOVE_ACTION})(_WHEN)  # that one is only ever part of FREE
_DOES = {
    Does.ADD_DICE: "add {dice}",
    Does.SAW: "add {dice}, and any win kills. It is lost with a lost fight",
    Does.EMBOLDEN: "the hero gains {dice} for the turn",
    Does.FAITH: "the hero gains {dice} for the turn. A Holy hero keeps one for good",
    Does.REROLL_OWN: "reroll any of your dice",
    Does.REROLL_THEIRS: "make the other side reroll the dice that you pick",
    Does.REROLL_ONE: "reroll one of your dice",
    Does.RAISE_DIE: "add 1 to any die",
    Does.LOWER_DIE: "take 1 from any die",
    Does.RAISE_BEST: "add 1 to the zombie's best die",
    Does.WIN_TIE: "win a tie",
    Does.CANCEL_FIGHT: "cancel it, if the hero is {traits}",
    Does.FINISH_OFF: "kill the zombie",
    Does.SHOOT: "range {reach}, and wounds one zombie on {amount} or more",
    Does.BLAST: "range {reach}, and wounds each zombie in one space on {amount} or more",
    Does.BURN: "range {reach}, and kills one zombie on {amount} or more",
    Does.CANCEL: "cancel {target}",
    Does.PRAY: "take a wound, and cancel {target} on {amount} or more",
    Does.HEAL: "heal {wounds} of {target}",
    Does.RUMMAGE: "indoors, draw {amount} cards",
    Does.RECYCLE: "shuffle up to {amount} discards into the deck",
    Does.HOLD: "one zombie cannot move this turn",
    Does.SHAMBLE: "one zombie rolls a die, and goes up to that far in place of its step",
    Does.DRAW: "draw {amount} cards",
    Does.AMBUSH: "a zombie from the pool appears on a hero who is indoors",
    Does.MILL: "discard {amount} cards of the Hero deck. If that takes the last, the zombies win",
    Does.ADVANCE: "a die's worth of zombies take an extra step",
    Does.LURE: "{zombies}, and one more for each flare placed, may take an extra step",
    Does.CORNER: "until the next Zombie turn, zombies have 2 more dice but lose ties",
    Does.SPAWN: "spawn a die's worth. If the pool is short, zombies may be lifted off the board for it",
    Does.CRAWL_OUT: "place {zombies} from the pool in a space next to a destroyed building",
    Does.RUIN_GUN: "the gun is discarded",
    Does.DOUBT: "cancel a Holy hero's lasting Faith",
    Does.RECHECK: "the check is rolled again",
    Does.TRIP: "it is rolled again",
    Does.TAKE_OVER: "a Random Building is Taken Over, and its empty spaces are filled from the pool. Lasting",
    Does.NEW_PIT: "a Random Building gets a spawning pit. Lasting",
    Does.DARKEN: "stepping into any space of a chosen building ends a hero's move. Lasting",
    Does.RAIN: "heroes who start outdoors move 1 less, but at least 1. Lasting",
    Does.SMOKE: "ranged attacks reach 1 less. Lasting",
}
handles(Does)(_DOES)
_TARGETS = {
    Aim.NOTHING: "that",
    Aim.LASTING: "a lasting Zombie card",
    Aim.WOUNDED: "any hero",
    Aim.WOUNDED_NEARBY: "a hero in the same or an adjacent space",
}
_PERKS = {
    "six_kills": "Any 6 among its holder's fight dice kills the zombie.",
    "lights_the_way": "Ignores Lights Out.",
    "extra_die": "A hero who holds any has one more fight die.",
    "wins_ties": "Its holder wins ties.",
    "scorches": "Placing it wounds each zombie in that space.",
}
_TYPES = {
    "flare": "On a corner of the centre board, discard it as a Move Action to place a flare.",
    "on_draw": "When drawn: take a discard (or draw, if there is none), or fetch an Emergency Flare from the deck.",
}
_TAGS = {
    Trait.STUDENT: "a Student",
    Trait.LAW_ENFORCEMENT: "Law Enforcement",
    Trait.HOLY: "Holy",
    Trait.STRANGE: "Strange",
}
_TRAITS = {
    Trait.YOUTH: "May rest as a Move Action, to heal 1 wound.",
    Trait.NO_GUNS: "Uses no guns.",
    Trait.WINS_TIES: "Wins ties.",
    Trait.FIGHTS_THROUGH: "May fight all the zombies in a space in mid-move, and carry on.",
    Trait.NURSE: "As the Hero turn ends, heals 1 wound of another hero in the same space.",
    Trait.RUNNER: "Moves 1 further.",
    Trait.THOROUGH: "Searches two cards, and keeps one.",
}
handles(Trait)(_TAGS | _TRAITS)


_TYPE_NAMES = {"hand_weapon": "hand weapon", "flare": "item", "fight": "Fight card", "on_draw": "played when drawn"}


def type_name(card: CardEntry) -> str:
    return _TYPE_NAMES.get(card.type, card.type)


def use_words(use: UseEntry) -> str:
    effect = _DOES[use.does].format(
        amount=use.amount,
        reach=use.reach,
        dice="a die" if use.amount == 1 else f"{use.amount} dice",
        wounds="1 wound" if use.amount == 1 else "all wounds",
        zombies="a zombie" if use.amount == 1 else f"{use.amount} zombies",
        target=_TARGETS.get(use.aim),
        traits=" or ".join(_TAGS.get(trait, trait.name.lower()) for trait in use.traits),
    )
    notes = {
        f"Breaks on {use.breaks} or less.": use.breaks,
        f"With a {use.sturdier_with}, on {use.breaks - 1}.": use.sturdier_with,
        f"Lost if that roll is {use.jams}.": use.jams,
        "Used on Becky, it goes back into the deck.": use.does == Does.HEAL and use.traits,
    }
    opening = _WHEN[use.when] + ", once" * use.once + ", by discarding it" * use.spent
    return " ".join([f"{opening}: {effect}.", *(note for note, applies in notes.items() if applies)])


def card_words(card: CardEntry) -> str:
    by_type = [_TYPES[card.type]] if card.type in _TYPES and not card.uses else []
    return " ".join([*by_type, *(_PERKS[perk] for perk in card.perks), *map(use_words, card.uses)])


def hero_words(hero: HeroEntry) -> str:
    parts = [f"Is {_TAGS[trait]}." if trait in _TAGS else _TRAITS[trait] for trait in hero.traits]
    if hero.starts_with:
        parts.append(f"Starts with a {hero.starts_with}.")
    if hero.picks_up:
        parts.append(f"May take a {hero.picks_up} from the discards in place of any search.")
    if hero.at_home:
        parts.append(f"Has an extra fight die in the {' and the '.join(hero.at_home)}.")
    return " ".join([*parts, *map(use_words, hero.uses)])
