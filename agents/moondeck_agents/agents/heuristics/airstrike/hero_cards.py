"""The heroes' cards, items and answers. Passing scores 0."""

from moondeck.authoring import NOBODY, count, rule
from moondeck.games.airstrike.content.areas import first, holds, rest, some
from moondeck.games.airstrike.content.sizes import CORNERS, DEATHS_TO_LOSE, HEROES, LASTING, MAX_WEAPONS, TEAM
from moondeck.games.airstrike.content.tables import Aim, Does, Moment, Tables, Trait, Use, changes_fight
from moondeck.games.airstrike.encoding.odds import odds_now
from moondeck.games.airstrike.rules import lasting, targets
from moondeck.games.airstrike.rules.actions import Move
from moondeck.games.airstrike.rules.figures import carriers, has_trait, health_left, heroes_in, zombie_named
from moondeck.games.airstrike.rules.hero_turn import companions
from moondeck.games.airstrike.rules.state import State, TaskKind, character_of, has
from moondeck.games.airstrike.rules.tasks import top
from moondeck.games.airstrike.rules.town import open_corners, squares
from moondeck.games.airstrike.rules.uses import users
from moondeck_agents.agents.heuristics.airstrike.common import NEVER, odds_shift, zombies_at
from moondeck_agents.agents.heuristics.airstrike.weights import HeroWeights


@rule
def wound_cost(s: State, t: Tables, w: HeroWeights, hero: int) -> float:
    health = health_left(s, t, hero)
    if health > 1:
        return w.wound if health > 2 else w.wound_of_two
    flares = count(s.heroes[hero].items & t.flares)
    return w.last_wound * (1 + w.carrier_risk * flares) * (w.last_hero if s.deaths == DEATHS_TO_LOSE - 1 else 1.0)


@rule
def _flare_worth(s: State, t: Tables) -> float:
    """One that no corner needs still arms a hero who has none."""
    if count(s.flares) + count(carriers(s, t)) < len(CORNERS):
        return 10.0
    return 0.5 if has(carriers(s, t), s.task.hero) else 4.0


@rule
def _worth_of_kind(s: State, t: Tables, kind: int) -> float:
    cards = t.copies[kind]
    if cards & (t.flares | t.on_draw[HEROES]):
        return _flare_worth(s, t) + 0.2 * int(cards & t.flares != 0)
    if cards & t.six_kills:
        return 3.0
    use = t.uses[t.first_use[kind]]
    if use.does == Does.HEAL or use.does == Does.RUMMAGE or use.does == Does.SAW:
        return 3.5 + 0.1 * use.amount
    return 3.0 if cards & t.weapons else 2.5 if use.from_hand else 1.0


@rule
def _lasting_threat(s: State, t: Tables, slot: int) -> float:
    lasting = s.lasting[slot]
    if lasting.does == Does.TAKE_OVER or lasting.does == Does.DARKEN:
        return 0.5 + 0.5 * count(heroes_in(s, squares(s, t, lasting.site)))
    return 1.2 if lasting.does == Does.RAIN else 0.4


@rule
def _threat(s: State, t: Tables, w: HeroWeights, use: Use) -> float:
    """Of what this use would cancel."""
    if use.aim == Aim.LASTING:
        worst = 0.0
        for slot in range(LASTING):
            worst = max(worst, _lasting_threat(s, t, slot) * int(has(lasting.slots(s), slot)))
        return worst
    guarded = top(s)
    if guarded.kind != TaskKind.EFFECT:
        return wound_cost(s, t, w, guarded.hero) * 0.3 if guarded.kind == TaskKind.WOUND else 1.0
    card = t.uses[guarded.what]
    if s.moment == Moment.FIGHT_CARD:
        return odds_shift(s, t, Move.USE, guarded.what).loses * wound_cost(s, t, w, s.fight.hero) / w.threat
    if card.does == Does.MILL:
        return 100.0 if count(s.decks[HEROES].pile) <= card.amount else 0.3
    if card.does == Does.AMBUSH:
        return 0.4 * wound_cost(s, t, w, guarded.hero)
    return 2.0 if card.does == Does.CORNER else 1.2 if card.does == Does.DRAW or card.does == Does.RAIN else 0.6


@rule
def _cost(s: State, t: Tables, w: HeroWeights, use: Use) -> float:
    if use.does == Does.PRAY:
        for hero in range(TEAM):
            if character_of(s, hero) == use.character:
                return w.prayer * wound_cost(s, t, w, hero)
    flexible = use.from_hand and t.uses[t.first_use[use.kind] + 1].kind == use.kind
    return w.flexible_card if flexible else w.card if use.from_hand or use.spent else w.breaking * use.breaks / 6


@rule
def _healing(s: State, t: Tables, w: HeroWeights, use: Use, hero: int) -> float:
    return wound_cost(s, t, w, hero) + min(use.amount, s.heroes[hero].wounds) - (w.heal_all * int(use.amount > 1)) - 1


@rule
def _best_healing(s: State, t: Tables, w: HeroWeights, number: int) -> float:
    use, best = t.uses[number], NEVER
    holders = 1 if use.from_hand else users(s, t, number, s.core.player, s.moment)
    for holder in range(TEAM):
        if has(holders, holder):
            _, patients = targets.on_offer(s, t, use, holder)
            while some(patients):
                best, patients = max(best, _healing(s, t, w, use, first(patients))), rest(patients)
    return best


@rule
def _menace(s: State, t: Tables, w: HeroWeights, space: int) -> float:
    """Of a zombie there."""
    menace = 0.0
    for hero in range(TEAM):
        if s.heroes[hero].space != NOBODY:
            menace = max(menace, wound_cost(s, t, w, hero) / (1 + t.apart[space][s.heroes[hero].space]) ** 2)
    return menace


@rule
def _fight_gain(s: State, t: Tables, w: HeroWeights, move: int, index: int) -> float:
    shift = odds_shift(s, t, move, index)
    return w.kill * shift.wounds - wound_cost(s, t, w, s.fight.hero) * shift.loses


@rule
def _use_gain(s: State, t: Tables, w: HeroWeights, number: int) -> float:
    """What making this use is worth. An effect that is not rated here is worth 1, so it is usually played."""
    use = t.uses[number]
    if changes_fight(use.does) and use.does != Does.FINISH_OFF:
        lasts = use.does == Does.FAITH and has_trait(s, t, s.fight.hero, Trait.HOLY)
        risk = 0.5 * odds_now(s, t).loses * int(use.does == Does.SAW)
        return _fight_gain(s, t, w, Move.USE, number) + int(lasts) - risk
    match use.does:
        case Does.SHOOT | Does.BLAST | Does.BURN:
            near = zombies_at(s, t, s.heroes[s.task.hero].space, 0) + zombies_at(s, t, s.heroes[s.task.hero].space, 1)
            return 0.5 + 0.2 * near if use.does != Does.BURN else 0.2 + 0.3 * near
        case Does.CANCEL | Does.PRAY:
            return w.threat * _threat(s, t, w, use)
        case Does.HEAL:
            return _best_healing(s, t, w, number)
        case Does.HOLD:
            worst = 0.0
            for hero in range(TEAM):
                if has(s.standing, hero) and zombies_at(s, t, s.heroes[hero].space, 1) == 1:
                    worst = max(worst, 0.3 * wound_cost(s, t, w, hero))
            return worst
        case Does.RECYCLE:
            return 0.3 * count(s.decks[HEROES].discards & (t.flares | t.on_draw[HEROES]))
    return 1.0


@rule
def _trade(s: State, t: Tables, w: HeroWeights, move: int, kind: int) -> float:
    """A flare goes to a hero who can still act, and a weapon to one who has none."""
    hero, cards = s.task.hero, t.copies[kind]
    others, items = companions(s, hero), s.heroes[hero].items
    if cards & t.flares:
        spare = count(items & t.flares) > 1 and others & ~carriers(s, t) != 0
        useful = others & s.to_act != 0 or (spare and not holds(open_corners(s), s.heroes[hero].space))
        return w.relay if move == Move.GIVE and useful else NEVER
    if move == Move.GIVE and cards & t.guns and has_trait(s, t, hero, Trait.NO_GUNS):
        return 0.2
    for other in range(TEAM):
        weapons = count(s.heroes[other].items & t.weapons)
        if has(others, other) and cards & t.weapons and move == Move.TAKE and items & t.weapons == 0:
            return 0.1 if weapons == MAX_WEAPONS and not has_trait(s, t, hero, Trait.NO_GUNS) else NEVER
    return NEVER


@rule
def _hero_score(s: State, t: Tables, w: HeroWeights, hero: int) -> float:
    question = s.task.kind
    if question == TaskKind.ASSIGN:
        return -wound_cost(s, t, w, hero)
    return (
        int(has(s.to_act, hero)) if question == TaskKind.PARTNER else wound_cost(s, t, w, hero) + s.heroes[hero].wounds
    )


@rule
def card_score(s: State, t: Tables, w: HeroWeights, move: int, index: int) -> float:
    if move == Move.USE:
        return _use_gain(s, t, w, index) - _cost(s, t, w, t.uses[index])
    if move == Move.DIE:
        return _fight_gain(s, t, w, move, index)
    if move == Move.HERO:
        return _hero_score(s, t, w, index)
    if move == Move.ZOMBIE:
        space = s.zombies[zombie_named(s, s.walking, index)].space
        return _menace(s, t, w, space) * (zombies_at(s, t, space, 0) if t.uses[s.task.what].does == Does.BLAST else 1)
    if move == Move.LASTING:
        return _lasting_threat(s, t, index)
    if s.task.kind == TaskKind.EXCHANGE and move != Move.PASS:
        return _trade(s, t, w, move, index)
    if move == Move.TAKE:
        return _worth_of_kind(s, t, index) - (5.0 if s.task.kind == TaskKind.RECYCLE else 0.0)
    if move == Move.DISCARD:
        return -_worth_of_kind(s, t, index)
    if move == Move.FETCH_FLARE:
        return _flare_worth(s, t) + 0.3  # those among the discards stay in reach of the counters
    return 0.0 if move == Move.PASS else 1.0
