"""Training in several processes under torchrun. Without it there is one rank, and nothing is exchanged."""

import atexit
import gc
import importlib
import os
from collections.abc import Callable
from typing import Any, TypeVar

import torch
import torch.distributed as dist

T = TypeVar("T")


def join() -> None:
    """Once for the process, however many runs it trains. A group that the caller has set up is used as it is."""
    if dist.is_available() and dist.is_torchelastic_launched() and not dist.is_initialized():
        # Torch would import it later, and its default arguments would then keep the group alive, to abort the exit.
        importlib.import_module("torch.distributed.nn")
        dist.init_process_group("gloo")  # it also carries CUDA tensors, and unlike NCCL lets ranks share a GPU
        atexit.register(_leave)


def _leave() -> None:
    gc.collect()  # torch's wrapper holds the group, and may be left in a cycle
    if dist.is_initialized():
        dist.destroy_process_group()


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


def summed(tensor: torch.Tensor) -> torch.Tensor:
    """Over the ranks, in place."""
    if count() > 1:
        dist.all_reduce(tensor)
    return tensor


def from_first(work: Callable[[], T]) -> T:
    """Rank 0 alone does the work, so only its machine needs the files. All get its result, or all raise."""
    if count() == 1:
        return work()
    outcome: list[Any] = [None, None]
    try:
        outcome[0] = work() if rank() == 0 else None
    except (Exception, SystemExit) as error:
        refusal = type(error) in (ValueError, OSError)  # a user's own error may not bear pickling
        dist.broadcast_object_list([None, error if refusal else ValueError(f"rank 0 has stopped: {error!r}")])
        raise
    dist.broadcast_object_list(outcome)
    result: T = outcome[0]
    if outcome[1]:
        raise outcome[1]
    return result


class _Caller(torch.nn.Module):
    def __init__(self, network: torch.nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, loss: Callable[..., T], *arguments: Any) -> T:
        return loss(*arguments)


def data_parallel(network: torch.nn.Module, uses_all_parameters: bool) -> torch.nn.Module:
    """Calls a loss, so that its backward pass averages the gradients over the ranks. All get rank 0's weights now.

    It is the loss that is wrapped, as one may take many calls of the network.
    """
    if count() == 1:
        return _Caller(network)
    return torch.nn.parallel.DistributedDataParallel(
        _Caller(network), find_unused_parameters=not uses_all_parameters, gradient_as_bucket_view=True
    )
