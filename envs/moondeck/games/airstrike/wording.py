"""Cards and heroes in words, from their data."""

from moondeck.games.airstrike.content import CardEntry, HeroEntry, UseEntry

_WHEN = {
    "never": "When drawn",
    "free": "Outside a fight",
    "hero_start": "At the start of the Hero turn",
    "before_move": "Before the zombies move",
    "shoot": "Ranged attack",
    "card": "As a Zombie card is played",
    "fight_card": "As a Fight card is played against its holder",
    "wound": "As a hero is wounded",
    "losing_gun": "As its holder loses a gun",
    "beaten": "After a hero wins a fight",
    "fight": "In a fight",
    "zombie_start": "At the start of the Zombie turn",
    "moving": "As the zombies move",
    "zombie_end": "At the end of the Zombie turn",
    "move_roll": "After a hero's move roll",
    "gun_kill": "After a gun kills",
    "break_check": "After an item passes a break check",
    "faith": "As Faith is played",
}
_DOES = {
    "add_dice": "add {dice}",
    "saw": "add {dice}, and any win kills. It is lost with a lost fight",
    "embolden": "the hero gains {dice} for the turn",
    "faith": "the hero gains {dice} for the turn. A Holy hero keeps one for good",
    "reroll_own": "reroll any of your dice",
    "reroll_theirs": "make the other side reroll the dice that you pick",
    "reroll_one": "reroll one of your dice",
    "raise_die": "add 1 to any die",
    "lower_die": "take 1 from any die",
    "raise_best": "add 1 to the zombie's best die",
    "win_tie": "win a tie",
    "cancel_fight": "cancel it, if the hero is {traits}",
    "finish_off": "kill the zombie",
    "shoot": "range {reach}, and wounds one zombie on {amount} or more",
    "blast": "range {reach}, and wounds each zombie in one space on {amount} or more",
    "burn": "range {reach}, and kills one zombie on {amount} or more",
    "cancel": "cancel {target}",
    "pray": "take a wound, and cancel {target} on {amount} or more",
    "heal": "heal {wounds} of {target}",
    "rummage": "indoors, draw {amount} cards",
    "recycle": "shuffle up to {amount} discards into the deck",
    "hold": "one zombie cannot move this turn",
    "shamble": "one goes up to a die's spaces in place of its step",
    "draw": "draw {amount} cards",
    "ambush": "a zombie from the pool appears on a hero who is indoors",
    "mill": "discard {amount} cards of the Hero deck. If that takes the last, the zombies win",
    "advance": "a die's worth of zombies take an extra step",
    "lure": "{zombies}, and one more for each flare placed, may take an extra step",
    "corner": "until the next Zombie turn, zombies have 2 more dice but lose ties",
    "spawn": "spawn a die's worth. If the pool is short, zombies may be lifted off the board for it",
    "crawl_out": "place {zombies} from the pool in a space next to a destroyed building",
    "ruin_gun": "the gun is discarded",
    "doubt": "cancel a Holy hero's lasting Faith",
    "recheck": "the check is rolled again",
    "trip": "it is rolled again",
    "take_over": "a Random Building is Taken Over, and its empty spaces are filled from the pool. Lasting",
    "new_pit": "a Random Building gets a spawning pit. Lasting",
    "darken": "stepping into any space of a chosen building ends a hero's move. Lasting",
    "rain": "heroes who start outdoors move 1 less, but at least 1. Lasting",
    "smoke": "ranged attacks reach 1 less. Lasting",
}
_TARGETS = {
    "nothing": "that",
    "lasting": "a lasting Zombie card",
    "wounded": "any hero",
    "wounded_nearby": "a hero in the same or an adjacent space",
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
_TAGS = {"student": "a Student", "law_enforcement": "Law Enforcement", "holy": "Holy", "strange": "Strange"}
_TRAITS = {
    "youth": "May rest as a Move Action, to heal 1 wound.",
    "no_guns": "Uses no guns.",
    "wins_ties": "Wins ties.",
    "fights_through": "May fight all the zombies in a space in mid-move, and carry on.",
    "nurse": "As the Hero turn ends, heals 1 wound of another hero in the same space.",
    "runner": "Moves 1 further.",
    "thorough": "Searches two cards, and keeps one.",
}
TYPE_NAMES = {"hand_weapon": "hand weapon", "flare": "item", "fight": "Fight card", "on_draw": "played when drawn"}


def use_words(use: UseEntry) -> str:
    effect = _DOES[use.does].format(
        amount=use.amount,
        reach=use.reach,
        dice="a die" if use.amount == 1 else f"{use.amount} dice",
        wounds="1 wound" if use.amount == 1 else "all wounds",
        zombies="a zombie" if use.amount == 1 else f"{use.amount} zombies",
        target=_TARGETS.get(use.aim),
        traits=" or ".join(_TAGS.get(trait, trait) for trait in use.traits),
    )
    notes = {
        f"Breaks on {use.breaks} or less.": use.breaks,
        f"With a {use.sturdier_with}, on {use.breaks - 1}.": use.sturdier_with,
        f"Lost if that roll is {use.jams}.": use.jams,
        "Used on Becky, it goes back into the deck.": use.does == "heal" and use.traits,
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
