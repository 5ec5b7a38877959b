"""Rows of floats without their zeros, which most of an observation and of a move's features are."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck.authoring import rule
from moondeck_agents.engine import (
    ALONE,
    ROWS_PER_CLAIM,
    SCANNED,
    Kernel,
    ThreadPool,
    atomic_add,
    in_parallel,
    list_nonzero,
)

Floats = NDArray[np.float32]


class RowStore:
    """Holds the entries of many `SparseRows`, so that those are cut, shuffled and joined without a copy."""

    def __init__(self, room: tuple[NDArray[np.int32], Floats] | None = None) -> None:
        """`room` is the two arrays of a store that is no more."""
        self.indices, self.values = room or (np.empty(0, np.int32), np.empty(0, np.float32))
        self._used = np.zeros(1, np.int64)

    def __len__(self) -> int:
        return int(self._used[0])

    def add(self, rows: Floats, pool: ThreadPool = ALONE) -> "SparseRows":
        count, size = rows.shape
        if size < SCANNED:
            rows = np.pad(rows, ((0, 0), (0, SCANNED - size)))
        if (needed := len(self) + rows.size) > len(self.values):
            self._grow(needed + len(self) // 2)
        spans = np.empty((count, 2), np.int64)
        scratch = np.empty((pool.threads, min(count, ROWS_PER_CLAIM) * rows.shape[1] + SCANNED), np.int32)
        given = np.ascontiguousarray(rows, np.float32), spans, self.indices, self.values, self._used, scratch
        pool.run(_COMPRESS, count, given)
        return SparseRows(self, spans, size)

    def _grow(self, room: int) -> None:
        indices, values, used = self.indices, self.values, len(self)
        self.indices, self.values = np.empty(room, np.int32), np.empty(room, np.float32)
        self.indices[:used], self.values[:used] = indices[:used], values[:used]


@dataclass(frozen=True, eq=False, slots=True)
class SparseRows:
    store: RowStore
    spans: NDArray[np.int64]  # [rows, 2]: where each row's entries start and stop
    size: int  # of a row, with its zeros

    def __len__(self) -> int:
        return len(self.spans)

    def __getitem__(self, rows: slice | NDArray[np.intp]) -> "SparseRows":
        return SparseRows(
            self.store, self.spans[rows] if isinstance(rows, slice) else self.spans.take(rows, 0), self.size
        )

    @staticmethod
    def joined(parts: list["SparseRows"]) -> "SparseRows":
        assert all(part.store is parts[0].store for part in parts)
        return SparseRows(parts[0].store, np.concatenate([part.spans for part in parts]), parts[0].size)

    def dense(self) -> Floats:
        starts, counts = self.spans[:, 0], self.spans[:, 1] - self.spans[:, 0]
        entries = np.repeat(starts - (counts.cumsum() - counts), counts) + np.arange(counts.sum())
        rows = np.zeros((len(self), self.size), np.float32)
        rows[np.repeat(np.arange(len(self)), counts), self.store.indices[entries]] = self.store.values[entries]
        return rows


@rule
def _compress_some(given: Any, first: int, stop: int, thread: int) -> None:
    """Threads take room in the store as they come, which changes where a row lies and not what it holds."""
    rows, spans, indices, values, used, scratch = given
    listed = scratch[thread]
    for start in range(first, stop, ROWS_PER_CLAIM):
        end, count = min(start + ROWS_PER_CLAIM, stop), 0
        for i in range(start, end):
            spans[i][0] = count
            count += list_nonzero(rows[i], False, listed[count:])
            spans[i][1] = count
        base = atomic_add(used, 0, count)
        for i in range(start, end):
            row = rows[i]
            for k in range(spans[i][0], spans[i][1]):
                indices[base + k], values[base + k] = listed[k], row[listed[k]]
            spans[i][0] += base
            spans[i][1] += base


_compress_all = in_parallel(_compress_some)


def _compress(pool: Any, count: int, given: Any) -> None:
    _compress_all(pool, count, given)


_COMPRESS = Kernel(_compress, label="sparse rows", jit=True)
