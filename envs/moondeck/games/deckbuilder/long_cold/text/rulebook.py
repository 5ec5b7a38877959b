"""The rules in words, with the missions, characters and cards that the options put in play."""

from moondeck.authoring import Sections, sections_text
from ...common.content.options import listed
from ...common.content.tables import LAST_WAVE
from ...common.text import counted, held_out_text, prepare_text, starting_cards, that_hold
from ..content.options import Options
from .cards import aftermath_text, card_text, goal_text, set_up_text, special_rules, zombie_text

_BASE: Sections = {
    "How to win": "The Long Cold is a co-operative deck-building game for 1 to 3 players, each with cards of their "
    "own. A mission is won if every player meets its goal at the end of the same turn. It is lost when any player has "
    f"no space for a wound, which is the third as a rule, or would pass wave {LAST_WAVE}.",
    "Drawing": "Each turn you draw 5 cards. Zombie cards among them attack. If the draw deck runs short, your wave "
    "goes up by 1, that many zombie cards join your discard pile, lowest level first, and it is shuffled to finish the "
    "draw. If there are too few left for that, you first destroy 2 player cards of the discard pile.",
    "A turn": "After drawing, take actions in any order and number. To pay a card is to discard it from your hand. "
    "Once no zombie is attacking, you may end the turn, which discards your hand.",
    "Actions": {
        "play": "an event for its effect, or any other card into play, unprepared.",
        "scout": "pay 1 card to turn up your area deck's top card. A zombie card found there attacks, and the next "
        "card is taken.",
        "retrieve": "a scouted card, for its cost. An event goes to the discard pile, and any other card into play, "
        "unprepared.",
        "prepare": "a card in play, for its cost.",
        "use": "a prepared card.",
        "let a zombie attack": "one of your zombies wounds you, and dies.",
        "discard": "a card, for no effect.",
    },
    "Zombies": "A zombie is one figure on a zombie card. The card stays until each figure has been killed, removed or "
    "discarded. If any was discarded it goes to your discard pile, and else back to the zombie pile. Kills on part of "
    "a card last until the turn ends, in the discard pile too. To remove is like to kill, but counts as no kill.",
    "Using cards": 'Every number on a card means "up to", and no card may be used for no effect. A wounded leg rules '
    "out Run. You may have 2 prepared weapons, or 1 with a wounded arm, and must destroy any over that. Melee weapons, "
    "thrown weapons and firearms are weapons, and medical cards count as equipment. You may have 1 prepared vehicle. "
    "Ammunition is cards from your hand, put under a weapon and discarded when spent.",
    "Saving": "A saved card is discarded, or goes back to the zombie pile if it was cured. Each reward is either 1 "
    "counted as saved, or your area deck's top card retrieved for free.",
    "Special zombies": "In a campaign, and in the expansion's own missions, each new mission puts one special zombie "
    "card in place of a plain one of its level, two per level at most. A delayed card does not attack this turn, and "
    "does not stop healing. While an ambush is in play nobody may prepare cards, and it cannot be delayed. A zombie "
    "that cannot be killed is removed by its own attack. Effects of being revealed come before the next action. Apart "
    "from an ambush, a zombie card's text holds only for its owner.",
    "The joint deck": "Each such mission also has a joint area deck of 4 expansion cards, which anyone may scout. To "
    "retrieve one, you must also exchange it for one of your own scouted cards, and not a starting card. You keep the "
    "new card for the rest of the campaign. A base card that is given up goes to your Trash Pile.",
}
_CAMPAIGN = """\
A campaign is won by winning its missions in order. After each, its aftermath lets you carry cards over, which start \
the next in play. Then you may take cards back from your Trash Pile, each for an expansion card of your area deck."""
_TOGETHER = """\
Players take one action each, round the table, and the turn ends when all pass in a row. A player whom zombies are \
attacking may pass to wait for help, unless all the others have just passed. Hands are open. An effect that fights \
zombies or heals may be aimed at any one player. Each deck starts with one zombie card per player, unless a mission \
says otherwise."""
_HARDCORE = """\
When a character dies the others complete the turn, and the mission is lost. That character and its gains are gone, \
and its player starts another from scratch to try the mission again, while characters last."""


def _missions(options: Options) -> dict[str, str]:
    catalog, entries = options.catalog, {}
    for name in dict.fromkeys(name for route in options.routes() for name in route):
        mission = catalog.missions[name]
        start = "" if mission.single_pass else f"Starts on wave {max(mission.wave + options.wave_offset, 0)}."
        aftermath = aftermath_text(mission) * any(name in route[:-1] for route in options.routes())
        parts = (start, set_up_text(catalog, mission), special_rules(catalog, mission), aftermath)
        entries[name] = " ".join(filter(None, [f"{goal_text(catalog, mission)}.", *parts]))
    return entries


def _set_up(options: Options) -> str:
    facts = {
        f"The campaign: {', '.join(options.routes()[0])}.": options.campaign,
        "A mission draws at random what it expects from an earlier one that was not played.": True,
        f"The deck starts with {counted(options.extra_zombies, 'more zombie card')}.": options.extra_zombies,
        f"A lost mission is tried again, up to {counted(options.retries, 'time')}.": options.retries,
        f"The game is stopped after {options.max_steps:,} moves.": True,
    }
    return " ".join(held_out_text(options.without) + that_hold(facts))


def _characters(options: Options) -> dict[str, str]:
    catalog, entries = options.catalog, {}
    for name in catalog.characters if options.hardcore else listed(options.character, catalog.characters):
        out = ", ".join(map(catalog.card, catalog.characters[name].replaces))
        entries[name] = f"{starting_cards(catalog, name, options.without)}." + f" Out: {out}." * bool(out)
    return entries


def _cards(options: Options) -> dict[str, str]:
    catalog, entries = options.catalog, {}
    for name, card in catalog.cards.items():
        if name in options.without:
            continue
        costs = f"retrieve {card.retrieve}" + (f", prepare {text}" if (text := prepare_text(catalog, card)) else "")
        facts = f"{'expansion, ' * card.expansion}{card.type}, x{card.copies}, {costs}"
        entries[f"{name} ({facts})"] = card_text(card)
    for name, enemy in catalog.enemies.items():
        facts = f"{'expansion, ' * enemy.expansion}zombie card, x{enemy.copies}, level {enemy.level}"
        entries[f"{name} ({facts})"] = f"{counted(enemy.size, 'figure')}. {zombie_text(enemy)}".strip()
    return entries


def rules(options: Options) -> Sections:
    optional = {
        "Playing together": _TOGETHER * (options.players > 1),
        "Campaigns": _CAMPAIGN * (max(map(len, options.routes())) > 1),
        "Hardcore": _HARDCORE * options.hardcore,
    }
    lists = {"Missions": _missions(options), "Characters": _characters(options), "Cards": _cards(options)}
    return {
        **_BASE,
        **{title: words for title, words in optional.items() if words},
        "This game": _set_up(options),
        **lists,
    }


def rules_text(options: Options) -> str:
    passing = (
        "`pass` ends the turn. Where an effect may stop, a reaction be declined or a wound be taken, `pass` does that."
    )
    return sections_text({**rules(options), "Notation": passing})
