"""Ctrl-C and SIGTERM during a run."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def deferred_signals(received: list[int]) -> Iterator[None]:
    """The first is only noted in the list, so that the rollout can finish and be saved. A second one stops at once."""

    def note(number: int, _: object) -> None:
        if received:
            raise KeyboardInterrupt
        received.append(number)

    with ExitStack() as handlers:
        for number in (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) is not None:  # one that was not set from Python could not be put back
                handlers.callback(signal.signal, number, signal.signal(number, note))
        yield
