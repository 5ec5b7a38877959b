"""Torch's global state belongs to the caller. Our work has generators and threads of its own, and gives those back."""

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

import numpy as np
import torch

# There is one such state, so threads take turns with it.
_TURN = threading.RLock()
Outside = Callable[[], AbstractContextManager[None]]


def _captured() -> ExitStack:
    """Closing it puts everything back as it is now."""
    stack, warn_only = ExitStack(), torch.is_deterministic_algorithms_warn_only_enabled()
    stack.callback(random.setstate, random.getstate())
    stack.callback(np.random.set_state, np.random.get_state(legacy=False))  # noqa: NPY002
    stack.callback(torch.set_rng_state, torch.get_rng_state())
    stack.callback(set_threads, torch.get_num_threads())
    stack.callback(torch.set_default_dtype, torch.get_default_dtype())
    stack.callback(torch.set_grad_enabled, torch.is_grad_enabled())
    stack.callback(_set_deterministic, torch.are_deterministic_algorithms_enabled(), warn_only)
    if torch.cuda.is_initialized():  # type: ignore[no-untyped-call]
        stack.callback(torch.cuda.set_device, torch.cuda.current_device())
        stack.callback(torch.cuda.set_rng_state, torch.cuda.get_rng_state(), torch.cuda.current_device())
    return stack


@contextmanager
def isolated(device: str = "cpu") -> Iterator[Outside]:
    """Yields a context in which the caller's state is in force again, for calling its code."""
    callers: ExitStack

    @contextmanager
    def outside() -> Iterator[None]:
        nonlocal callers
        with _captured():
            callers.close()
            _TURN.release()
            try:
                yield
            finally:
                _TURN.acquire()
                callers = _captured()

    with _TURN:
        if device == "cuda" and torch.cuda.is_available():
            torch.cuda.init()  # type: ignore[no-untyped-call]  # until then, its generator has no state to keep
        callers = _captured()
        try:
            torch.set_default_dtype(torch.float32)
            torch.set_grad_enabled(True)
            yield outside
        finally:
            callers.close()


def set_threads(threads: int) -> None:
    if threads != torch.get_num_threads():  # each call builds a new pool
        torch.set_num_threads(threads)


def _set_deterministic(mode: bool, warn_only: bool) -> None:
    if mode != torch.are_deterministic_algorithms_enabled():  # the first call imports torch's compiler
        torch.use_deterministic_algorithms(mode, warn_only=warn_only)


def seed_python_and_numpy(seed: int) -> None:
    """Their global generators, which a user's network or reward may draw from."""
    random.seed(seed)
    np.random.seed(seed % 2**32)  # noqa: NPY002
