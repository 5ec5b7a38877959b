"""Each game's stats, counted again from what a seat was told. Nothing here reads a counter of the rules."""

from collections import Counter


class Told:
    """A seat's event records."""

    def __init__(self, state, seat):
        self.seat, self.records = seat, state.event_records(seat)

    def each(self, kinds, **wanted):
        """The arguments of the events of these kinds that have these arguments."""
        found = [record.arguments for record in self.records if record.kind in kinds.split()]
        return [arguments for arguments in found if wanted.items() <= arguments.items()]

    def times(self, kinds, **wanted):
        return len(self.each(kinds, **wanted))

    def total(self, kinds, key, **wanted):
        return sum(arguments[key] for arguments in self.each(kinds, **wanted))


def solitaire(state, seat):
    told, heights, most = Told(state, seat), Counter(dict.fromkeys("SCHD", 0)), 0
    for move in told.each("moved"):
        heights[move["card"][-1]] += (move["to"] == "colony") - (move["from"] == "colony")
        most = max(most, heights.total())
    runs = [len(column["run"]) for column in state.to_dict()["columns"]]
    drawn = {each["card"] for each in told.each("drew")}
    return {
        "moves": len(state.history),
        "terrain_turned": told.times("turned"),
        "regions_cleared": told.times("cleared"),
        "fleet_cards_seen": 32 if state.engine.options.fleet == "open" else len(drawn),
        "fleet_cards_played": told.times("moved", **{"from": "fleet"}),
        "cards_built": most,
        "colonies_founded": sum(height > 0 for height in heights.values()),
        "colonies_completed": sum(height == 13 for height in heights.values()),
        "lowest_colony": min(heights.values()),
        "highest_colony": max(heights.values()),
        "empty_columns": runs.count(0),
        "longest_run": max(runs),
    }


def _deckbuilder(state, told, own):
    """`own` picks the seat's events."""
    return {
        "turns": told.times("turn"),
        "waves": told.times("wave", **own),
        "cards_explored": told.times("explored scouted_joint", **own),
        "cards_prepared": told.times("prepared", **own),
        "cards_paid": told.times("paid", **own),
        "cards_unspent": told.total("ended_turn", "cards_discarded", **own),
        "cards_destroyed": told.times("destroyed", **own),
        "people_saved": told.total("counted", "amount", **own),
        "enemies_met": sum(
            each["card"] in state.engine.options.catalog.enemies for each in told.each("drew ambushed entered", **own)
        ),
        "enemies_driven_off": told.times("driven_off", **own),
        "attacks_suffered": told.times("attacked", **own),
        "wounds_healed": told.times("healed", **own),
    }


def luna(state, seat):
    told = Told(state, seat)
    return _deckbuilder(state, told, {}) | {
        "cards_retrieved": told.times("retrieved"),
        "enemies_cured": told.times("cured"),
        "wounds_taken": told.times("wounded") + told.times("game_over", reason="died"),
        "wounds_prevented": told.times("prevented"),
        "maneuvers_played": told.times("played"),
        "enemies_killed": told.times("killed"),
        "enemies_suppressed": told.times("suppressed"),
    }


def long_cold(state, seat):
    told, own = Told(state, seat), {"seat": seat}
    deaths, lost = told.times("fell", reason="died", **own), state.is_terminal and not state.is_truncated
    lost = lost and not state.winners()
    counts = _deckbuilder(state, told, own) | {
        "wounds_taken": told.times("wounded", **own) + deaths,
        "events_played": told.times("played", **own),
        "cards_exchanged": told.times("exchanged", **own),
        "helps_given": told.times("helped", **own),
        "deaths": deaths,
        "missions_won": told.times("won") or len(state.winners()) > 0,
        "attempts_lost": told.times("failed") + lost,
    }
    if state.engine.sizes.players == 1:  # with several, these events say whose enemy it was, and not who acted
        figures = told.total("figures_killed killed_all", "figures") + told.times("attacked", dies=True)
        counts["zombies_killed"] = figures + told.times("hit_in_discard_pile", killed=True)
        counts["wounds_prevented"] = told.times("prevented")
    return counts


def alien(state, seat):
    told, own = Told(state, seat), {"seat": seat}
    return {
        "rounds": told.times("round"),
        "turns_taken": told.times("turn", **own),
        "turns_lost": told.times("turn_lost", **own),
        "rooms_explored": told.times("explores", **own),
        "searches_made": told.times("searches", **own),
        "plots_played": told.times("plays", **own),
        "work_done": told.times("works", **own),
        "objectives_completed": told.times("objective_done", **own),
        "conferences": told.times("confers", **own) + told.times("confers", target_seat=seat),
        "tests_made": told.times("tests", **own),
        "scans_made": told.times("scans", **own),
        "accusations_made": told.times("accuses", **own),
        "times_accused": told.times("accuses", target_seat=seat),
        "times_quarantined": told.times("quarantined", **own),
        "attacks_made": told.times("attacks", **own),
        "small_aliens_attacked": told.times("attacks_small", **own),
        "health_lost": told.total("wounded", "amount", **own),
        "exposure_drawn": told.times("exposed", **own),
        "died": told.times("dies", **own) > 0,
        "boarded": told.times("boards", **own),
        "shuttle_ready": told.times("ready"),
        "evidence_copied": told.times("objective_done", objective="Copy the Records"),
        "alien_unmasked": told.times("sees_card", team="Alien") > 0,
        "was_infected": told.times("infects", target_seat=seat) + told.times("openly_infected", **own) > 0,
        "infections_made": told.times("infects", **own),
    }


def airstrike(state, seat):
    """With one hero player, who has all the heroes."""
    told, side = Told(state, seat), ("heroes", "zombies")[seat]
    won, lost, has_heroes = told.times("hero_wins six_kills"), told.times("zombie_wins"), side == "heroes"
    characters = state.engine.options.names_for("heroes")
    return {
        "turns": told.times("turn", side="zombies"),
        "counters_revealed": told.times("reveals"),
        "flares_found": told.times("finds fetches takes_discard", card="Emergency Flare"),
        "flares_lit": told.times("places_flare"),
        "heroes_killed": told.times("hero_dies"),
        "buildings_destroyed": told.times("strikes_building"),
        "zombies_placed": told.total("appear", "amount"),
        "zombies_killed": told.times("zombie_dies"),
        "cards_drawn": told.times("draws", side=side),
        "cards_played": told.times("plays", side=side),
        "fights_won": won if has_heroes else lost,
        "fights_lost": lost if has_heroes else won,
        "searches_made": has_heroes * told.times("searches"),
        "shots_fired": has_heroes * told.times("attack_roll"),
        "wounds_taken": has_heroes * sum(each["figure"] in characters for each in told.each("wounded")),
    }


def salvage(state, seat):
    told, carried, lost = Told(state, seat), 0, 0
    for kind, arguments, _ in told.records:
        leaked = kind == "opened" and not arguments["parts"]
        lost, carried = lost + carried * leaked, carried + arguments["parts"] if kind == "opened" and not leaked else 0
    return {
        "crates_opened": told.times("opened"),
        "leaks": told.times("opened", parts=0),
        "parts_home": told.total("surfaced", "parts"),
        "parts_lost": lost,
    }
