"""`check_game`: play a game at random, and hold it at every step to the promises that all games make."""

import random
import warnings
from collections import Counter
from collections.abc import Callable

from moondeck.contract import leaks, promises
from moondeck.contract.promises import ContractError, require
from moondeck.engine.chance import MAX_SEED
from moondeck.engine.checks import whole_number
from moondeck.engine.engine import Engine
from moondeck.engine.entry_points import cause
from moondeck.engine.game import Game
from moondeck.engine.state import State
from moondeck.registry import load

__all__ = ["ContractError", "check_game"]

POSITIONS = 400
STRIDE = 41  # once `positions` are used up, one in this many is still looked at closely


def check_game(
    game: str | Game,
    *,
    games: int = 40,
    seed: int = 0,
    positions: int = POSITIONS,
    scramble: leaks.Scramble | None = None,
    invariant: Callable[[State], object] | None = None,
) -> None:
    """Raise a `ContractError` for the first promise that the game breaks. docs/authoring.md lists the promises.

    Args:
        game: Its name, or what `load` returns. With `jit=False` nothing is compiled, or compared with compiled code.
        games: How many to play, from `seed` on. Every second one is mostly played by the heuristic, if there is one.
        seed: Of the first game.
        positions: How many get the costly checks, as does the first position with each kind of move or event.
        scramble: `scramble(state, seat, rng)` changes in place what the seat has not seen, without using `resample`.
        invariant: `invariant(state)` raises if something cannot be, such as a lost card. Resampled states get it too.

    Example:
        >>> moondeck.check_game("solitaire", games=1, positions=5)
    """
    game = game if isinstance(game, Game) else load(game)
    endings, _ = play_checked(game, games, seed, positions, scramble, invariant)
    if endings["step_cap"] == games >= 10:
        warnings.warn(f"all {games} games of {game.name} ran to the step cap, so no ending was checked", stacklevel=2)


def play_checked(
    game: Game,
    games: int,
    seed: int,
    positions: int = POSITIONS,
    scramble: leaks.Scramble | None = None,
    invariant: Callable[[State], object] | None = None,
) -> tuple[Counter[str], Counter[int]]:
    """Returns how often each ending came, and each seat won, which may show a fault that breaks no promise."""
    first = whole_number("seed", seed, 0, MAX_SEED - leaks.DEALS - whole_number("games", games, 1, 10**6))
    checker, endings, wins = _Checker(game, scramble, invariant or (lambda state: None)), Counter[str](), Counter[int]()
    checker.budget = whole_number("positions", positions, 0, 10**9)
    try:
        for each in range(first, first + games):
            last = checker.play(each, guided=(each - first) % 2 == 1)
            endings[game.end_reasons[last.end_reason]] += 1
            wins.update(last.winners())
        checker.actions = []
        for each, check in leaks.checks_of_deals(game, first):
            checker.seed = each
            check()
    except ContractError as broken:
        where = checker.seed, checker.actions, game.name
        raise ContractError(broken.promise, broken.detail, *where) from broken.__cause__
    except Exception as error:
        raise ContractError(promises.RUNS, cause(error), checker.seed, checker.actions, game.name) from error
    return endings, wins


class _Checker:
    """The interpreted rules take each step first. They raise where compiled ones would corrupt memory."""

    def __init__(self, game: Game, scramble: leaks.Scramble | None, invariant: Callable[[State], object]) -> None:
        self.game, self.scramble, self.invariant, self.budget = game, scramble, invariant, 0
        engine = Engine(game.engine.spec, game.options, jit=False) if game.engine.jit else game.engine
        self.interpreted, self.tables = Game(engine, game.id, game.adapter_options), b""
        self.seed, self.actions = 0, list[int]()
        self.kinds_seen, self.records = Counter[object](), leaks.RecordCheck()

    def play(self, seed: int, guided: bool) -> State:
        """Once for all but leaks, and again for those, whose checks play ahead and so need the moves to be sound."""
        self.seed, self.actions, rng = seed, [], random.Random(seed)
        self.tables = self._tables_in_use()
        lead = self.interpreted.new_state(seed)
        promises.check_deal(self.interpreted, lead)
        state, seen = self.game.new_state(seed) if self.game.engine.jit else lead, []
        while True:
            seen.append((state.record.tobytes(), self._check(lead, state)))
            if state.is_terminal:
                self._replay(seen, rng)
                return state
            action = rng.choice(state.legal_actions())
            if guided and self.game.engine.spec.heuristic and rng.random() < 0.9:
                action = promises.heuristic_move(lead, rng.getrandbits(32))
            self.actions.append(action)
            twin = lead.clone() if seen[-1][1] else None
            lead.apply(action)
            self._require_tables_kept()
            if twin:
                twin.apply(action)
                promises.require_same(promises.CLONE, "the move played differently in a clone", lead, twin)
            if state is not lead:
                state.apply(action)

    def _check(self, lead: State, state: State) -> bool:
        """Returns whether the position got the costly checks."""
        promises.check_legality(self.interpreted, lead)
        promises.require_same(promises.COMPILED, "the compiled rules came to another state", lead, state)
        before, closely = state.record.tobytes(), self._deserves_a_close_look(state)
        if closely:
            promises.check_compiled(lead, state)
            promises.check_fields(state)
            promises.check_words(state)
            promises.check_picture(state)
        promises.check_ranges(self.game, state)
        self.records.check_last_move(state)
        self._hold_to_invariant(state)
        self._require_tables_kept()
        kept = state.record.tobytes() == lead.record.tobytes() == before
        require(kept, promises.CLONE, "looking at the state changed it: only setup, apply and resample may")
        return closely

    def _replay(self, seen: list[tuple[bytes, bool]], rng: random.Random) -> None:
        actions, self.actions, state = self.actions, [], self.game.new_state(self.seed)
        for action, (record, closely) in zip([*actions, None], seen, strict=True):
            require(state.record.tobytes() == record, promises.REPLAY, "the same seed and moves gave another state")
            try:
                leaks.check_numbers(self.game, state, rng)
                for other in leaks.check_closely(self.game, state, rng, self.scramble) if closely else ():
                    self._hold_to_invariant(other)
            except ContractError:
                raise
            except Exception as error:
                raise ContractError(promises.RUNS, f"once resampled, or a move later: {cause(error)}") from error
            if action is not None:
                self.actions.append(action)
                state.apply(action)

    def _deserves_a_close_look(self, state: State) -> bool:
        kinds: set[object] = {state.action_name(action).split()[0] for action in state.legal_actions()}
        kinds.update(state._news(None)["kind"].tolist())
        self.kinds_seen.update(kinds)
        if self.budget:
            self.budget -= 1
            return True
        is_new = any(self.kinds_seen[kind] == 1 for kind in kinds)
        return is_new or state.is_terminal or len(self.actions) % STRIDE == 0

    def _tables_in_use(self) -> bytes:
        tables = self.interpreted.engine.tables
        return tables[self.seed % len(tables) :][:1].tobytes()

    def _require_tables_kept(self) -> None:
        kept = self._tables_in_use() == self.tables
        require(kept, promises.CLONE, "a rule wrote to the tables, which all games share: keep that in the state")

    def _hold_to_invariant(self, state: State) -> None:
        try:
            self.invariant(state)
        except Exception as error:
            raise ContractError(promises.INVARIANT, cause(error)) from error
