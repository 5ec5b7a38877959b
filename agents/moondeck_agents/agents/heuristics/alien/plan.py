"""Where a human wants to be. Every side follows the same plan, so that it gives nobody away."""

from moondeck.authoring import NOBODY, has, rule
from moondeck.games.alien.content.sizes import ALL_ROOMS, ROOMS, ROUNDS, SHUTTLE
from moondeck.games.alien.content.tables import Does, MainLine, Tables, Team, is_main_line
from moondeck.games.alien.encoding.routes import evidence_place, walk
from moondeck.games.alien.rules.objectives import is_equipped
from moondeck.games.alien.rules.seats import at_large
from moondeck.games.alien.rules.state import State
from moondeck_agents.agents.heuristics.alien.mind import Mind


@rule
def _nearest_helper(s: State, t: Tables, m: Mind, site: int) -> int:
    """The steps to a site for the nearest other human who has yet to act in this round."""
    place, least = s.place_of[t.objectives[s.objective].tiles[site]], ROOMS
    for seat in range(t.limits.players):
        if seat != m.seat and has(at_large(s) & s.waiting, seat) and not s.seats[seat].lost_turns:
            least = min(least, walk(s, t, s.seats[seat].room, 1 << place))
    return least


@rule
def _sites_explored(s: State, t: Tables) -> bool:
    objective, explored = t.objectives[s.objective], True
    for site in range(objective.sites):
        explored &= s.place_of[objective.tiles[site]] != NOBODY
    return explored


@rule
def work_can_count(s: State, t: Tables, m: Mind) -> bool:
    """The objective's other site is done, or someone can still get to it in this round."""
    objective = t.objectives[s.objective]
    if t.effects[objective.reward].does == Does.UNMASK and m.side != Team.GOOD:
        return False
    if objective.sites == 1 or s.worked:
        return True
    other = int(s.place_of[objective.tiles[0]] == s.seats[m.seat].room)
    return _sites_explored(s, t) and _nearest_helper(s, t, m, other) <= 1


@rule
def _chosen_site(s: State, t: Tables, m: Mind) -> int:
    """The nearest, unless it is better manned than the other."""
    objective, here, best, least = t.objectives[s.objective], s.seats[m.seat].room, 0, 1e9
    for site in range(objective.sites):
        place = s.place_of[objective.tiles[site]]
        steps, manned = walk(s, t, here, 1 << place), 0.0
        for seat in range(t.limits.players):
            if seat != m.seat and has(at_large(s), seat):
                manned += max(2 - t.distance[s.seats[seat].room][place], 0) / 2
        finishing = s.worked != 0 and not has(s.worked, site) and steps < s.actions
        cost = steps + 1.5 * min(manned, 2.0) - 10.0 * finishing
        if is_equipped(s, t, m.seat, s.objective, site) and cost < least:
            best, least = 1 << place, cost
    return best


@rule
def goal_of(s: State, t: Tables, m: Mind) -> int:
    """A set of places, any of which will do."""
    p, unexplored, evidence = s.seats[m.seat], ALL_ROOMS & ~s.explored, t.items[t.evidence].cards
    lost = evidence_place(s, t)
    home = walk(s, t, p.room, 1 << SHUTTLE)
    if lost != NOBODY and lost != SHUTTLE and s.rooms[lost].floor & evidence:
        return 1 << lost
    if s.ready and (p.items & evidence or home + 1 >= s.actions + 2 * (ROUNDS - s.round)):
        return 1 << SHUTTLE
    main_line = is_main_line(s.objective)
    if s.objective != NOBODY and (main_line or ((lost == NOBODY or s.round < ROUNDS - 1) and not s.revealed_alien)):
        if not _sites_explored(s, t):
            return unexplored if main_line or lost == NOBODY else 1 << SHUTTLE
        worthwhile = main_line or lost == NOBODY or m.deduces
        site = _chosen_site(s, t, m) if worthwhile else 0
        if site and (main_line or walk(s, t, p.room, site) <= 2):
            return site
    if lost == NOBODY and s.ready:
        core = s.place_of[t.objectives[MainLine.COPYING.value].tiles[0]]
        return unexplored if core == NOBODY else 1 << core if home >= t.distance[p.room][core] else 1 << SHUTTLE
    return 1 << SHUTTLE
