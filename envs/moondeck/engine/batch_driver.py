"""The kernel that steps many games, and writes all that their users read."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, cast

from moondeck.engine.chance import episode_seed
from moondeck.engine.core import FIRST_ENDING, PASS, RUNNING, STEP_CAP, is_offered, write_mask
from moondeck.engine.drivers import ILLEGAL, Drivers
from moondeck.engine.jit.compiler import inlined_rule, rule
from moondeck.engine.jit.intrinsics import clear, fill, prefetch
from moondeck.engine.jit.kernel import Kernel
from moondeck.engine.records import F32, I32, I64, Record
from moondeck.engine.thread_pool import ROWS_PER_CLAIM, in_parallel

# What a game can be ordered to do, in place of an action.
WASTE = ILLEGAL  # count an ignored action toward the step cap
NEXT_GAME = -2
SHOW = -3  # its state was replaced
HOLD = -4
JUDGE = -5  # another kernel played it on, perhaps to its end

ALL_LEGAL = -1
EVENTS_PREFETCHED = 16
LONG_ARRAY = 1024  # bytes


class Slot(Record):
    """What outlasts one game in a place of the batch."""

    first_seed: I64
    games: I64
    wasted: I32
    rows_shown: I32


class EpisodeRules(Record):
    restart_at_once: bool
    cut_stalled: bool  # end a game, with no winner, once it has run out of patience
    stall_penalty: F32  # what that costs every seat
    weights: I32  # the number of those that are now in `dealing`, to stamp each deal with


class Buffers(NamedTuple):
    """Those that nobody has asked for are empty."""

    tables: Any
    dealing: Any  # one record like them, with the weights that games are now drawn by
    episode_rules: Any
    fields: Any  # the plan of the observation's
    all_fields: Any  # that of the global state's
    scratch: Any  # for each thread, room for a whole observation
    paid: Any  # and for one move's rewards
    orders: Any
    states: Any
    slots: Any
    moves: Any
    observation: Any
    action_mask: Any
    player: Any
    episode_seed: Any
    dealt_under: Any
    reward: Any
    terminated: Any
    truncated: Any
    returns: Any
    winners: Any
    end_reason: Any
    episode_length: Any
    stats: Any
    final_observation: Any
    action_ids: Any
    action_features: Any
    move_offsets: Any
    move_ids: Any
    move_features: Any
    roles: Any
    global_state: Any
    final_roles: Any
    final_global_state: Any


@cache
def judge_for(drivers: Drivers) -> Callable[[Any, int], int]:
    payoff, write_stats = drivers.payoff, drivers.write_stats

    @inlined_rule
    def judge(b: Any, i: int) -> int:
        """Write how the game stands, and return its end reason."""
        core, limits, t = b.states[i].core, b.tables[0].limits, b.tables[b.states[i].core.variant]
        length = core.steps + b.slots[i].wasted
        reason = int(core.end_reason)
        stalled = reason == RUNNING and b.episode_rules[0].cut_stalled and core.idle >= limits.patience
        if reason == RUNNING and (stalled or length >= limits.max_steps):
            reason = STEP_CAP
            core.end_reason = RUNNING if stalled else STEP_CAP  # a stall is a trainer's cut, and no ending of the game
        b.terminated[i] = reason >= FIRST_ENDING or stalled
        b.truncated[i] = reason == STEP_CAP and not stalled
        b.end_reason[i], b.episode_length[i], b.winners[i] = reason, length, core.winners
        for seat in range(limits.players):
            b.returns[i][seat] = payoff(b.states[i], t, seat)
            if stalled:
                b.reward[i][seat] -= b.episode_rules[0].stall_penalty
        if reason != RUNNING:
            write_stats(b.states[i], t, b.stats[i])
        return reason

    return judge


@inlined_rule
def _no_step(b: Any, i: int) -> None:
    clear(b.reward[i])
    clear(b.returns[i])
    b.terminated[i] = b.truncated[i] = False
    b.end_reason[i], b.episode_length[i], b.winners[i] = RUNNING, b.states[i].core.steps, 0


@inlined_rule
def _prefetch_quarter(floats: Any, quarter: int) -> None:
    """A batch is far too big for the near caches."""
    prefetch(floats, quarter * len(floats), len(floats))


def _state_prefetcher(state: type[Record]) -> Callable[[Any, int], None]:
    """A move reads only the first few `events`, and of an array `seats` only those that are taken.

    Of any other long array it reads too little to be worth it.
    """
    found, start, fields = [], 0, cast(Any, state.dtype.fields)
    for name, (dtype, offset) in fields.items():
        if name in ("events", "seats") and dtype.shape:
            size = dtype.base.itemsize
            fixed, per_seat = (min(EVENTS_PREFETCHED * size, dtype.itemsize), 0) if name == "events" else (0, size)
            found.append((start, offset - start + fixed, per_seat))
            start = offset + dtype.itemsize
        elif dtype.shape and dtype.itemsize > LONG_ARRAY:
            found.append((start, offset - start, 0))
            start = offset + dtype.itemsize
    spans = (*found, (start, state.dtype.itemsize - start, 0))

    @inlined_rule
    def prefetch_state(s: Any, players: int) -> None:
        for first, size, per_seat in spans:
            prefetch(s, first, size + per_seat * players)

    return prefetch_state


def _showing_hidden_parts(drivers: Drivers) -> Callable[..., None]:
    role, look_at_all = drivers.spec.role, drivers.look_at_all

    @rule
    def show_hidden_parts(b: Any, i: int, roles: Any, global_state: Any) -> None:
        s, t = b.states[i], b.tables[b.states[i].core.variant]
        for seat in range(t.limits.players):
            roles[i][seat] = role(s, t, seat)
        look_at_all(s, t, b.all_fields, global_state[i], global_state[i])

    return show_hidden_parts


def _obeying(drivers: Drivers, show_hidden_parts: Callable[..., None]) -> Callable[[Any, int, int], None]:
    begin, advance, list_moves, look = drivers.begin, drivers.advance, drivers.list_moves, drivers.look
    judge = judge_for(drivers)

    @inlined_rule
    def obey(b: Any, i: int, thread: int) -> None:
        s, t, slot, order = b.states[i], b.tables[b.states[i].core.variant], b.slots[i], b.orders[i]
        if order >= 0:
            advance(s, t, order, b.reward[i])
        else:
            _no_step(b, i)
        if order == WASTE:
            slot.wasted += 1
        over = (order >= WASTE or order == JUDGE) and judge(b, i) != RUNNING
        if over:
            for seat in range(t.limits.players if len(b.observation[0]) else 0):
                look(s, t, seat, b.fields, b.scratch[thread], b.final_observation[i][seat])
            if len(b.roles):
                show_hidden_parts(b, i, b.final_roles, b.final_global_state)
        if order == NEXT_GAME or (over and b.episode_rules[0].restart_at_once):
            seed = episode_seed(slot.first_seed, slot.games)
            b.episode_seed[i], slot.games, slot.wasted, over = seed, slot.games + 1, 0, False
            b.dealt_under[i] = b.episode_rules[0].weights
            clear(s)
            s.core.variant = seed % len(b.tables)
            t = b.tables[s.core.variant]
            begin(s, t, b.dealing[0], seed)
            if order == NEXT_GAME:
                b.episode_length[i] = 0
        _prefetch_quarter(b.observation[i], 1)
        if over:
            b.moves[i].count = 0
        else:
            list_moves(s, t, b.moves[i])
        write_mask(b.moves[i], b.action_mask[i])
        b.player[i] = s.core.player

    return obey


def _describing(drivers: Drivers) -> tuple[Callable[..., None], Callable[..., None]]:
    describe, row_bytes = drivers.describe, drivers.encoding.move_features.dtype.itemsize

    @inlined_rule
    def show_padded(b: Any, i: int) -> None:
        moves, slot, ids = b.moves[i], b.slots[i], b.action_ids[i]
        if moves.count > len(ids):
            raise OverflowError("more legal actions than max_legal_actions")
        following = min(i + 1, len(b.states) - 1)
        prefetch(b.action_features[following], 0, min(b.moves[following].count, 4) * row_bytes)
        clear(b.action_features[i][: max(slot.rows_shown, moves.count)])
        slot.rows_shown = moves.count
        fill(ids, -1)
        for k in range(moves.count):
            ids[k] = moves.actions[k]
        if moves.count:
            describe(b.states[i], b.tables[b.states[i].core.variant], moves, b.action_features[i][: moves.count])
        else:
            ids[0] = PASS

    @rule
    def show_ragged(b: Any, first: int, stop: int, thread: int) -> None:
        for i in range(first, stop):
            moves, at = b.moves[i], b.move_offsets[i]
            for k in range(moves.count):
                b.move_ids[at + k] = moves.actions[k]
            if moves.count:
                rows = b.move_features[at : at + moves.count]
                clear(rows)
                describe(b.states[i], b.tables[b.states[i].core.variant], moves, rows)

    return show_padded, show_ragged


@rule
def _add_up_counts(b: Any, first: int, stop: int) -> None:
    """Until then, `move_offsets[i + 1]` is the count of game i."""
    for i in range(first, stop):
        b.move_offsets[i + 1] += b.move_offsets[i]
        if b.move_offsets[i + 1] > len(b.move_ids):
            raise OverflowError("more legal actions than max_legal_actions")


@cache
def step_kernel(drivers: Drivers) -> Kernel:
    """Returns ALL_LEGAL, or with `strict` the first game whose action is not. Its features are an optional unit."""
    show_hidden_parts, look = _showing_hidden_parts(drivers), drivers.look
    obey, (show_padded, show_ragged) = _obeying(drivers, show_hidden_parts), _describing(drivers)
    prefetch_state = _state_prefetcher(drivers.spec.state)

    @rule
    def step_some(b: Any, first: int, stop: int, thread: int) -> None:
        """A few games go through each stage together, so that its code stays in the processor's cache."""
        players = b.tables[0].limits.players
        for start in range(first, stop, ROWS_PER_CLAIM):
            end = min(start + ROWS_PER_CLAIM, stop)
            for i in range(start, end):
                if b.orders[i] != HOLD:
                    prefetch_state(b.states[min(i + 1, len(b.states) - 1)], players)
                    _prefetch_quarter(b.observation[i], 0)
                    obey(b, i, thread)
                    _prefetch_quarter(b.observation[i], 2)
            for i in range(start, end if len(b.observation[0]) else start):
                if b.orders[i] != HOLD:
                    _prefetch_quarter(b.observation[min(i + 1, len(b.states) - 1)], 3)
                    s = b.states[i]
                    look(s, b.tables[s.core.variant], b.player[i], b.fields, b.scratch[thread], b.observation[i])
            for i in range(start, end if len(b.roles) else start):
                if b.orders[i] != HOLD:
                    show_hidden_parts(b, i, b.roles, b.global_state)
            for i in range(start, end if len(b.action_ids) else start):
                if b.orders[i] != HOLD:
                    show_padded(b, i)
            for i in range(start, end if len(b.move_ids) else start):
                b.move_offsets[i + 1] = b.moves[i].count
            if len(b.move_ids) and len(b.scratch) == 1:  # alone, it knows where these games' rows begin
                _add_up_counts(b, start, end)
                show_ragged(b, start, end, thread)

    step_all, show_all_ragged = in_parallel(step_some), in_parallel(show_ragged)

    def step(pool: Any, b: Any, orders: Any, strict: bool) -> int:
        for i in range(len(orders)):
            if strict and not is_offered(b.moves[i], orders[i]):
                return i
            b.orders[i] = orders[i]
        step_all(pool, len(orders), b)
        if len(b.move_ids) and len(b.scratch) > 1:
            _add_up_counts(b, 0, len(orders))
            show_all_ragged(pool, len(orders), b)
        return ALL_LEGAL

    return drivers.kernel(step, optional=[drivers.units["features"]])
