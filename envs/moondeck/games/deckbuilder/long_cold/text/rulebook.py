"""The rules in words, with the missions, characters and cards that the options put in play."""

from ...common.content.options import listed
from ...common.content.tables import LAST_WAVE
from ...common.text import counted, held_out_text, prepare_text, starting_cards, that_hold
from ..content.options import Options
from .cards import aftermath_text, card_text, goal_text, set_up_text, special_rules, zombie_text

_BASE = f"""\
The Long Cold is a co-operative deck-building game for 1 to 3 players, each with cards of their own. A mission is \
won if every player meets its goal at the end of the same turn. It is lost when any player has no space for a wound, \
which is the third as a rule, or would pass wave {LAST_WAVE}.

Each turn you draw 5 cards. Zombie cards among them attack. If the draw deck runs short, your wave goes up by 1, \
that many zombie cards join your discard pile, lowest level first, and it is shuffled to finish the draw. If there \
are too few left for that, you first destroy 2 player cards of the discard pile.

Then take actions, in any order and number. `play` an event for its effect, or any other card into play, unprepared. \
`scout`: pay 1 card to turn up your area deck's top card; a zombie card found there attacks, and the next card is \
taken. `retrieve` a scouted card for its cost: an event goes to the discard pile, and any other into play, \
unprepared. `prepare` a card for its cost. `use` a prepared card. `let` one of your zombies attack: it wounds you \
and dies. `discard` a card for no effect. To pay a card is to discard it from your hand. Once no zombie is \
attacking, `pass` ends the turn, and discards your hand.

A zombie is one figure on a zombie card. The card stays until each figure has been killed, removed or discarded. If \
any was discarded it goes to your discard pile, and else back to the zombie pile. Kills on part of a card last until \
the turn ends, in the discard pile too. To remove is like to kill, but counts as no kill. Every number on a card \
means "up to", and no card may be used for no effect. Where an effect may stop, or a reaction be declined, `pass` \
does that.

A wounded leg rules out Run. You may have 2 prepared weapons, or 1 with a wounded arm, and must destroy any over \
that. Melee weapons, thrown weapons and firearms are weapons, and medical cards count as equipment. You may have 1 \
prepared vehicle. Ammunition is cards from your hand, put under a weapon and discarded when spent. A saved card is \
discarded, or goes back to the zombie pile if it was cured. Each reward is either 1 counted as saved, or your area \
deck's top card retrieved for free."""
_EXPANSION = """\
In a campaign, and in the expansion's own missions, each new mission puts one special zombie card in place of a \
plain one of its level, two per level at most. A delayed card does not attack this turn, and does not stop healing. \
While an ambush is in play nobody may prepare cards, and it cannot be delayed. A zombie that cannot be killed is \
removed by its own attack. Effects of being revealed come before the next action. Apart from an ambush, a zombie \
card's text holds only for its owner.

Each such mission also has a joint area deck of 4 expansion cards, which anyone may scout. To retrieve one, you must \
also exchange it for one of your own scouted cards, and not a starting card. You keep the new card for the rest of \
the campaign. A base card that is given up goes to your Trash Pile."""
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


def _missions(options: Options) -> list[str]:
    catalog, lines = options.catalog, ["Missions:"]
    for name in dict.fromkeys(name for route in options.routes() for name in route):
        mission = catalog.missions[name]
        start = "" if mission.single_pass else f"Starts on wave {max(mission.wave + options.wave_offset, 0)}."
        aftermath = aftermath_text(mission) * any(name in route[:-1] for route in options.routes())
        parts = (start, set_up_text(catalog, mission), special_rules(catalog, mission), aftermath)
        lines.append(" ".join(filter(None, [f"{name}: {goal_text(catalog, mission)}.", *parts])))
    facts = {
        f"The campaign: {', '.join(options.routes()[0])}.": options.campaign,
        "A mission draws at random what it expects from an earlier one that was not played.": True,
        f"The deck starts with {counted(options.extra_zombies, 'more zombie card')}.": options.extra_zombies,
        f"A lost mission is tried again, up to {counted(options.retries, 'time')}.": options.retries,
    }
    return lines + that_hold(facts)


def _characters(options: Options) -> list[str]:
    catalog, lines = options.catalog, ["Characters:"]
    for name in catalog.characters if options.hardcore else listed(options.character, catalog.characters):
        out = ", ".join(map(catalog.card, catalog.characters[name].replaces))
        lines.append(f"{name}: {starting_cards(catalog, name, options.without)}." + f" Out: {out}." * bool(out))
    return lines


def _cards(options: Options) -> list[str]:
    catalog, lines = options.catalog, ["Cards:"]
    for name, card in catalog.cards.items():
        if name in options.without:
            continue
        costs = f"retrieve {card.retrieve}" + (f", prepare {text}" if (text := prepare_text(catalog, card)) else "")
        facts = f"{'expansion, ' * card.expansion}{card.type}, x{card.copies}, {costs}"
        lines.append(f"{name} ({facts}): {card_text(card)}")
    for name, enemy in catalog.enemies.items():
        facts = f"{'expansion, ' * enemy.expansion}zombie card, x{enemy.copies}, level {enemy.level}"
        lines.append(f"{name} ({facts}): {counted(enemy.size, 'figure')}. {zombie_text(enemy)}".strip())
    return lines + held_out_text(options.without)


def rules_text(options: Options) -> str:
    parts = {
        _BASE: True,
        _TOGETHER: options.players > 1,
        _EXPANSION: True,
        _CAMPAIGN: max(map(len, options.routes())) > 1,
        _HARDCORE: options.hardcore,
    }
    lists = map("\n".join, (_missions(options), _characters(options), _cards(options)))
    cap = f"The game is stopped after {options.max_steps:,} moves."
    return "\n\n".join([*that_hold(parts), *lists, cap])
