"""Training in several processes under torchrun. Without it there is one rank, and nothing is exchanged."""

import importlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

import torch
import torch.distributed as dist

T = TypeVar("T")


@contextmanager
def joined() -> Iterator[None]:
    if not dist.is_available() or not dist.is_torchelastic_launched():
        yield
        return
    # Torch would import it later, and its default arguments would then keep the group alive, to abort the exit.
    importlib.import_module("torch.distributed.nn")
    with _threads_that_wait_their_turn():
        dist.init_process_group("gloo")  # it also carries CUDA tensors, and unlike NCCL lets ranks share a GPU
    try:
        yield
    finally:
        dist.destroy_process_group()


@contextmanager
def _threads_that_wait_their_turn() -> Iterator[None]:
    """Threads started here do not preempt others on waking, on Linux.

    With no core to spare, gloo's do, and then spin on the lock of the thread that they displaced.
    """
    with ExitStack() as afterwards:
        with suppress(AttributeError, OSError):
            usual = (0, os.sched_getscheduler(0), os.sched_getparam(0))
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
            afterwards.callback(os.sched_setscheduler, *usual)
        yield


def count() -> int:
    return dist.get_world_size() if dist.is_available() and dist.is_initialized() else 1


def rank() -> int:
    return dist.get_rank() if count() > 1 else 0


def take_own_gpu() -> None:
    if count() > 1:
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]) % torch.cuda.device_count())


def gathered(value: T) -> list[T]:
    """Every rank's value, in order of rank."""
    values = [value] * count()
    if count() > 1:
        dist.all_gather_object(values, value)
    return values


def from_first(work: Callable[[], T]) -> T:
    """Rank 0 alone does the work, so only its machine needs the files. All get its result, or its refusal."""
    if count() == 1:
        return work()
    outcome: list[Any] = [None, None]
    try:
        outcome[0] = work() if rank() == 0 else None
    except (ValueError, OSError) as error:
        outcome[1] = error
    dist.broadcast_object_list(outcome)
    result: T = outcome[0]
    if outcome[1]:
        raise outcome[1]
    return result


def average_gradients(parameters: Iterable[torch.Tensor]) -> None:
    """In one message. DistributedDataParallel would need a single `forward`, which our networks do not have."""
    gradients = [parameter.grad for parameter in parameters if parameter.grad is not None]
    flat = torch.cat([gradient.view(-1) for gradient in gradients]).div_(count())
    exchange = dist.all_reduce(flat, async_op=True)
    while hasattr(os, "sched_yield") and not exchange.is_completed():
        os.sched_yield()  # a core that fell idle can take longer to wake than the exchange does
    exchange.wait()
    for gradient, mean in zip(gradients, torch.split(flat, [each.numel() for each in gradients]), strict=True):
        gradient.view(-1).copy_(mean)
