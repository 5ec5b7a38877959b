"""The promises that one state can be held to. Those about hidden information are in `leaks`."""

import json
import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck.engine.chance import FOR_AGENT, new_generator
from moondeck.engine.core import FIRST_ENDING
from moondeck.engine.exports import takes_wanted
from moondeck.engine.game import Game
from moondeck.engine.layout import Layout, Selection
from moondeck.engine.records import plain_values, view
from moondeck.engine.state import State
from moondeck.pictures.scene import HEIGHT, WIDTH, Piece, Scene
from moondeck.pictures.svg import as_svg

RUNS, LEGALITY, RANGES, WORDS, INVARIANT = "no errors", "legality", "ranges", "words", "invariant"
CLONE, REPLAY, COMPILED, LEAKS, PICTURE = "clone", "replay", "compiled against interpreted", "no leaks", "picture"
FIELDS = "fields"


class ContractError(ValueError):
    """A promise that a game breaks, as `check_game` found it.

    Args:
        promise: Its name, such as "no leaks".
        detail: What was found.
        seed, actions: `game.replay(seed, actions)` gives the position, or fails in its last move. `move` counts them.
        game: Its name.

    Example:
        >>> print(moondeck.ContractError("ranges", "hand[2] is 1.5", 7, [1, 0], "mine"))
        mine breaks the promise 'ranges' at seed 7, move 2: hand[2] is 1.5. To get there: game.replay(7, [1, 0])
    """

    def __init__(self, promise: str, detail: str, seed: int = 0, actions: Sequence[int] = (), game: str = "") -> None:
        super().__init__(promise, detail, seed, actions, game)
        self.promise, self.detail, self.seed, self.actions, self.move = promise, detail, seed, [*actions], len(actions)

    def __str__(self) -> str:
        actions = self.actions if self.move <= 40 else "error.actions"
        where = f"{self.args[-1]} breaks the promise {self.promise!r} at seed {self.seed}, move {self.move}"
        return f"{where}: {self.detail}. To get there: game.replay({self.seed}, {actions})"


def require(holds: object, promise: str, detail: str) -> None:
    if not holds:
        raise ContractError(promise, detail)


def require_same(promise: str, detail: str, state: State, other: State) -> None:
    if state.record.tobytes() != other.record.tobytes():
        raise ContractError(promise, f"{detail}: {difference(plain_values(state._s), plain_values(other._s), 's')}")


def difference(ours: Any, theirs: Any, path: str) -> str:
    """The first place at which two nests of dicts and lists differ."""
    keys: Any = ()
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        keys = ours
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        keys = range(len(ours))
    for key in keys:
        if ours[key] != theirs[key]:
            return difference(ours[key], theirs[key], f"{path}.{key}" if isinstance(key, str) else f"{path}[{key}]")
    return f"{path} is {ours!r:.300} in one and {theirs!r:.300} in the other"


def check_deal(game: Game, state: State) -> None:
    require_same(REPLAY, "the same seed dealt another game", state, game.new_state(state.seed))
    require(not state.is_terminal, LEGALITY, "the game is over as soon as it is dealt")
    require(game.rules_text(), WORDS, "rules_text is empty")
    for names in (game.observation_names, game.feature_names, game.global_state_names):
        for name, times in Counter(names).most_common(1):
            require(times == 1, WORDS, f"{times} numbers are named {name}")


def check_legality(game: Game, state: State) -> None:
    legal, most, seat = state.legal_actions(), game.max_legal_actions, state.player
    require(legal or state.is_terminal, LEGALITY, "no action is legal, and yet the game is not over")
    require(len(set(legal)) == len(legal), LEGALITY, f"an action is offered twice: {legal}")
    require(all(0 <= a < game.num_actions for a in legal), LEGALITY, f"{legal} are not all below num_actions")
    require(len(legal) <= most, LEGALITY, f"{len(legal)} actions are legal, and max_legal_actions is {most}")
    require(0 <= seat < game.num_players, LEGALITY, f"core.player is {seat}, which is no seat")
    endings = FIRST_ENDING + len(game.engine.spec.endings)
    require(state.end_reason < endings, LEGALITY, f"the ending {state.end_reason} is not among `endings`")
    names = [state.action_name(action) for action in legal]
    distinct = {" ".join(name.casefold().split()) for name in names} - {""}
    require(len(distinct) == len(legal), LEGALITY, f"the legal moves need names that differ: {names}")


def numbers_of(state: State) -> dict[str, NDArray[np.float32]]:
    """All that the encoding rules write, by the attribute of `Game` that names it."""
    observations = np.stack([state.observation(seat) for seat in range(state.engine.sizes.players)])
    whole = state.global_state()[None]
    return {"observation_names": observations, "feature_names": state.action_features(), "global_state_names": whole}


def stats_of(state: State) -> list[dict[str, float]]:
    return [state.stats(seat) for seat in range(state.engine.sizes.players)]


def _entry(names: Sequence[str], kind: str, row: int, column: int) -> str:
    owners = {"observation_names": f"seat {row}'s observation", "feature_names": f"the features of legal move {row}"}
    return f"`{names[column]}` in {owners.get(kind, 'the global state')}"


def check_ranges(game: Game, state: State) -> None:
    for kind, numbers in numbers_of(state).items():
        if numbers.size and not 0 <= numbers.min() <= numbers.max() <= 1:
            row, column = np.argwhere(~((numbers >= 0) & (numbers <= 1)))[0]
            entry = _entry(getattr(game, kind), kind, row, column)
            raise ContractError(RANGES, f"{entry} is {numbers[row, column]:g}, and not from 0 to 1")
    for name, value in state.stats(state.player).items():
        require(math.isfinite(value), RANGES, f"seat {state.player}'s stat `{name}` is {value}")
    spec, roles, returns = game.engine.spec, state.roles(), state.returns()
    require(all(0 <= role < len(spec.role_names) for role in roles), RANGES, f"{roles} are not all among role_names")
    if state.is_terminal and not state.is_truncated:
        least, most = spec.score_range or (-1, 1)
        require(all(least <= each <= most for each in returns), RANGES, f"{returns} are not all in score_range")
        points = [spec.progress(state._s, state._t, seat) for seat in range(game.num_players)]
        require(min(points) >= spec.least_progress, RANGES, f"progress ends at {points}, below least_progress")


def check_fields(state: State) -> None:
    """Of the rules that skip the fields which are not wanted."""
    engine, seat = state.engine, len(state.history) % state.engine.sizes.players
    looks: dict[str, tuple[Layout, Callable[[Selection], NDArray[np.float32]]]] = {
        "observe": (engine.observation, lambda fields: engine.observe(state.record, [0], [seat], fields)[0]),
        "reveal": (engine.global_state, lambda fields: engine.reveal(state.record, [0], fields)[0]),
    }
    for rule, (layout, look) in looks.items():
        if takes_wanted(engine.drivers.encoding if rule == "observe" else engine.spec, rule):
            whole = look(layout.whole)
            for name in layout.fields:
                alone = layout.select([name])
                same = look(alone).tobytes() == whole[alone.columns].tobytes()
                require(same, FIELDS, f"{rule} gives other numbers in `{name}` when only that field is wanted")


def check_compiled(interpreted: State, compiled: State) -> None:
    engine, theirs = compiled.engine, numbers_of(interpreted)
    resampled = interpreted.resample(interpreted.player, seed=5)
    if compiled is interpreted:
        return
    legal = interpreted.legal_actions(), compiled.legal_actions()
    require(legal[0] == legal[1], COMPILED, "the legal actions are {} interpreted and {} compiled".format(*legal))
    if (ours := stats_of(interpreted)) != (others := stats_of(compiled)):
        raise ContractError(COMPILED, difference(ours, others, "stats"))
    layouts = (engine.observation, engine.move_features, engine.global_state)
    for layout, (kind, numbers) in zip(layouts, numbers_of(compiled).items(), strict=True):
        if numbers.tobytes() != theirs[kind].tobytes():
            row, column = np.argwhere(numbers.view(np.int32) != theirs[kind].view(np.int32))[0]
            entry = _entry(layout.names(engine.spec.labels(engine.narrator)), kind, row, column)
            raise ContractError(
                COMPILED, f"{entry} is {theirs[kind][row, column]}, and compiled {numbers[row, column]}"
            )
    require_same(COMPILED, "resample came to another state", resampled, compiled.resample(compiled.player, seed=5))


def check_words(state: State) -> None:
    whole = state.to_dict()
    require(json.loads(json.dumps(whole)) == whole, WORDS, "to_dict must give only what JSON can hold")
    spec, narrator = state.engine.spec, state._narrator
    events = view(state._news(None))
    sentences = [spec.sentence(narrator, events[k]) for k in range(len(events))]
    require(all(isinstance(each, str) for each in sentences), WORDS, f"sentence must give text, not {sentences}")
    require(isinstance(state.text(state.player), str), WORDS, "text must give text")


def check_picture(state: State) -> None:
    spec, seen = state.engine.spec, state._scene(state.player)
    for thing, (x, y, w, h), *_ in [*seen.pieces, *state._scene(None).pieces]:
        require(0 <= x < x + w <= WIDTH and 0 <= y < y + h <= HEIGHT, PICTURE, f"{thing} is off it, in {x, y, w, h}")
    keys = {piece.key for piece in seen.pieces} - {""}
    for action in state.legal_actions():
        clicks = spec.clicks(state._s, state._narrator, action)
        fit = isinstance(clicks, tuple) and set(clicks) <= keys
        require(fit, PICTURE, f"the clicks of action {action} must be a tuple of its pieces' keys, not {clicks!r}")
    if _fault_in(seen.pieces):
        piece = next(piece for piece in seen.pieces if _fault_in([piece]))
        raise ContractError(PICTURE, f"{piece.thing} cannot be drawn: {_fault_in([piece])}")


def _fault_in(pieces: list[Piece]) -> Exception | None:
    try:
        as_svg(Scene(pieces=pieces))
    except (AttributeError, TypeError, ValueError) as error:
        return error
    return None


def heuristic_move(state: State, seed: int) -> int:
    """Interpreted, since compiling it would take longer than all of these calls."""
    heuristic, rng = state.engine.spec.heuristic, view(new_generator(seed, FOR_AGENT))[0]
    assert heuristic
    action = int(heuristic(state._s, state._t, state._moves, rng))
    require(action in state.legal_actions(), LEGALITY, f"the heuristic chose {action}, which is not legal")
    return action
