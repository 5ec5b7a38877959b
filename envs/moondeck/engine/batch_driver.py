"""The kernel that steps many games, and writes all that their users read."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, cast

from moondeck.engine.chance import episode_seed
from moondeck.engine.core import FIRST_ENDING, PASS, RUNNING, STEP_CAP, is_offered, write_mask
from moondeck.engine.drivers import ILLEGAL, Drivers
from moondeck.engine.jit.compiler import inlined_rule
from moondeck.engine.jit.intrinsics import clear, prefetch
from moondeck.engine.jit.kernel import Kernel
from moondeck.engine.records import F32, I32, I64, Record
from moondeck.engine.thread_pool import CALLER, claim, fill_queue, report_and_wait

# What a game can be ordered to do, in place of an action.
WASTE = ILLEGAL  # count an ignored action toward the step cap
NEXT_GAME = -2
SHOW = -3  # its state was replaced
HOLD = -4
JUDGE = -5  # another kernel played it on, perhaps to its end

ALL_LEGAL = -1
EVENTS_PREFETCHED = 16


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
    weights: I32  # the number of those that are now in the tables, to stamp each deal with


class Buffers(NamedTuple):
    tables: Any
    episode_rules: Any
    queue: Any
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
    stat_records: Any  # the same memory, as the records that rules fill
    final_observation: Any
    action_ids: Any
    action_features: Any
    roles: Any
    global_state: Any
    final_roles: Any
    final_global_state: Any


@inlined_rule
def _following(b: Any, i: int) -> int:
    """A batch is far too big for the near caches, so this game is prefetched, bit by bit, while game i is played."""
    return min(i + 1, len(b.states) - 1)


def _stats_writer(drivers: Drivers) -> Callable[[Any, int], None]:
    count_stats: Any = drivers.spec.count_stats

    @inlined_rule
    def write_stats(b: Any, i: int) -> None:
        clear(b.stat_records[i])
        for seat in range(b.tables[0].limits.players):
            count_stats(b.states[i], b.tables[0], seat, b.stat_records[i][seat])

    @inlined_rule
    def write_no_stats(b: Any, i: int) -> None:
        pass

    return write_stats if count_stats else write_no_stats


@cache
def judge_for(drivers: Drivers) -> Callable[[Any, int], int]:
    payoff, write_stats = drivers.payoff, _stats_writer(drivers)

    @inlined_rule
    def judge(b: Any, i: int) -> int:
        """Write how the game stands, and return its end reason."""
        core, limits = b.states[i].core, b.tables[0].limits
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
            b.returns[i][seat] = payoff(b.states[i], b.tables[0], seat)
            if stalled:
                b.reward[i][seat] -= b.episode_rules[0].stall_penalty
        if reason != RUNNING:
            write_stats(b, i)
        return reason

    return judge


@inlined_rule
def _no_step(b: Any, i: int) -> None:
    clear(b.reward[i])
    clear(b.returns[i])
    b.terminated[i] = b.truncated[i] = False
    b.end_reason[i], b.episode_length[i], b.winners[i] = RUNNING, b.states[i].core.steps, 0


def _state_prefetcher(state: type[Record]) -> Callable[[Any, int], None]:
    """A move reads only the first few `events`, and of an array `seats` only those that are taken."""
    found, start, fields = [], 0, cast(Any, state.dtype.fields)
    for name, (dtype, offset) in fields.items():
        if name in ("events", "seats") and dtype.shape:
            size = dtype.base.itemsize
            fixed, per_seat = (min(EVENTS_PREFETCHED * size, dtype.itemsize), 0) if name == "events" else (0, size)
            found.append((start, offset - start + fixed, per_seat))
            start = offset + dtype.itemsize
    spans = (*found, (start, state.dtype.itemsize - start, 0))

    @inlined_rule
    def prefetch_state(s: Any, players: int) -> None:
        for first, size, per_seat in spans:
            prefetch(s, first, size + per_seat * players)

    return prefetch_state


def _publishers(drivers: Drivers, features: bool, all_seats: bool) -> tuple[Callable[..., None], Callable[..., None]]:
    spec, list_moves, prefetch_state = drivers.spec, drivers.list_moves, _state_prefetcher(drivers.spec.state)
    mask_bytes, row_bytes = spec.num_actions, spec.move_features.dtype.itemsize
    half = spec.observation.dtype.itemsize // 2
    observe, describe, role, reveal = spec.observe, spec.features, spec.role, spec.reveal

    @inlined_rule
    def show_hidden_parts(s: Any, t: Any, roles: Any, global_state: Any) -> None:
        for seat in range(t.limits.players):
            roles[seat] = role(s, t, seat)
        clear(global_state)
        reveal(s, t, global_state)

    @inlined_rule
    def show_features(b: Any, i: int) -> None:
        moves, slot, ids = b.moves[i], b.slots[i], b.action_ids[i]
        if moves.count > len(ids):
            raise OverflowError("more legal actions than max_legal_actions")
        clear(b.action_features[i][: max(slot.rows_shown, moves.count)])
        slot.rows_shown = moves.count
        for k in range(len(ids)):
            ids[k] = moves.actions[k] if k < moves.count else -1
        if moves.count:
            describe(b.states[i], b.tables[0], moves, b.action_features[i][: moves.count])
        else:
            ids[0] = PASS

    @inlined_rule
    def show(b: Any, i: int, over: bool) -> None:
        s, t, moves = b.states[i], b.tables[0], b.moves[i]
        prefetch_state(b.states[_following(b, i)], t.limits.players)
        prefetch(b.action_mask[_following(b, i)], 0, mask_bytes)
        if over:
            moves.count = 0
        else:
            list_moves(s, t, moves)
        write_mask(moves, b.action_mask[i])
        b.player[i] = s.core.player
        clear(b.observation[i])
        if features:
            prefetch(b.action_features[i], 0, max(b.slots[i].rows_shown, moves.count) * row_bytes)
        prefetch(b.observation[_following(b, i)], 0, half)
        observe(s, t, s.core.player, b.observation[i])
        if features:
            show_features(b, i)
        if all_seats:
            show_hidden_parts(s, t, b.roles[i], b.global_state[i])

    @inlined_rule
    def show_final(b: Any, i: int) -> None:
        s, t = b.states[i], b.tables[0]
        clear(b.final_observation[i])
        for seat in range(t.limits.players):
            observe(s, t, seat, b.final_observation[i][seat])
        if all_seats:
            show_hidden_parts(s, t, b.final_roles[i], b.final_global_state[i])

    return show, show_final


@cache
def step_kernel(drivers: Drivers, features: bool, all_seats: bool) -> Kernel:
    """Runs on every thread. Returns ALL_LEGAL, or with `strict` the first game whose action is not."""
    begin, advance, judge = drivers.begin, drivers.advance, judge_for(drivers)
    show, show_final = _publishers(drivers, features, all_seats)
    half = drivers.spec.observation.dtype.itemsize // 2

    @inlined_rule
    def obey(b: Any, i: int, order: int) -> None:
        s, t, slot = b.states[i], b.tables[0], b.slots[i]
        prefetch(b.observation[i], half, half)
        if order >= 0:
            advance(s, t, order, b.reward[i])
        else:
            _no_step(b, i)
        if order == WASTE:
            slot.wasted += 1
        over = (order >= WASTE or order == JUDGE) and judge(b, i) != RUNNING
        if over:
            show_final(b, i)
        if order == NEXT_GAME or (over and b.episode_rules[0].restart_at_once):
            seed = episode_seed(slot.first_seed, slot.games)
            b.episode_seed[i], slot.games, slot.wasted, over = seed, slot.games + 1, 0, False
            b.dealt_under[i] = b.episode_rules[0].weights
            clear(s)
            begin(s, t, seed)
            if order == NEXT_GAME:
                b.episode_length[i] = 0
        show(b, i, over)

    def step(b: Buffers, orders: Any, strict: bool, thread: int) -> int:
        if thread == CALLER:
            for i in range(len(orders)):
                if strict and not is_offered(b.moves[i], orders[i]):
                    return i
                b.orders[i] = orders[i]
            fill_queue(b.queue)
        stepped = 0
        while True:
            first, stop = claim(b.queue, thread)
            if first == stop:
                if not report_and_wait(b.queue, thread, stepped):
                    return ALL_LEGAL
                stepped = 0
            for i in range(first, stop):
                prefetch(b.moves[i], 0, 1)  # the caller has just read these, perhaps on a distant core
            for i in range(first, stop):
                if b.orders[i] != HOLD:
                    obey(b, i, b.orders[i])
            stepped += stop - first

    return drivers.kernel(step)
