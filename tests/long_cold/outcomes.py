"""Ending turns and missions without the fresh deal that `Table.rearrange` makes."""

from moondeck.engine.records import view
from moondeck.games.deckbuilder.long_cold.rules.zombies import disperse

PLAIN = ["1 Zombie"] * 5 + ["2 Zombies"] * 4 + ["3 Zombies"] * 3 + ["4 Zombies"] * 2
SAFE = ["Run", "Run", "Run", "Raid", "Safe House"]  # a draw without zombies
DYING = {"wounds": ["arm", "leg"], "zombies": ["1 Zombie"]}


def seats(table):
    return [table[seat] for seat in range(table.game.num_players)]


def zombies_in(table, names):
    return sorted(name for name in names if name in table.game.engine.options.catalog.enemies)


def levels(table, names):
    return sorted(table.game.engine.options.catalog.enemies[name].level for name in zombies_in(table, names))


def expansion_cards(table, names):
    return sorted(name for name in names if table.game.engine.options.catalog.entries[name].expansion)


def wins(table):
    """Ends the turn, and says whether that won the mission. If not, it must have gone on."""
    won, turn = table.missions_won, table.turn
    table.play(*["pass"] * table.game.num_players)
    assert table.missions_won > won or table.turn == turn + 1
    return table.missions_won > won


def calm(table, **numbers):
    """Answers what revealed zombies ask, takes all zombies out of play, and sets these numbers for every seat."""
    engine, s = table.game.engine, view(table.state.record)[0]
    assert not table.between_missions
    while s.depth:
        table.play(min(table.moves))
    for seat in range(table.game.num_players):
        disperse(s.seats[seat])
        for key, number in numbers.items():
            setattr(s.seats[seat], key, number)
    engine.drivers.relist.run(table.state.record, engine.tables, table.state.moves)


def win(table):
    """Any mission whose goal is a count or a wave."""
    calm(table, saved=10, wave=9, progress=20, travels=4, killed=100, chilled=False)
    assert wins(table)


def begin(table):
    """Declines what may be declined between missions."""
    while table.between_missions:
        table.play("pass" if "pass" in table.moves else min(table.moves))


def only_special_zombies(table, copies):
    """A pack that leaves the expansion these zombie cards alone."""
    table.start()
    enemies = table.game.engine.options.catalog.enemies
    return {"format": 1, "enemies": {name: {"copies": copies.get(name, 0)} for name in expansion_cards(table, enemies)}}
