"""Hidden layers in bfloat16. Weights, gradients and each network's last layer stay in float32."""

import torch
from torch import Tensor, nn


class Linear(nn.Linear):
    """Computes in the type of its input."""

    def forward(self, rows: Tensor) -> Tensor:
        return nn.functional.linear(rows, self.weight.to(rows.dtype), self.bias.to(rows.dtype))


def cast_and_pad(rows: Tensor) -> Tensor:
    """Cast to bfloat16, and pad with rows of zeros up to one of eight sizes per doubling.

    Torch generates code for each shape of matrix that it meets in this type, which takes longer than the product.
    """
    step = max(32, 2 ** len(rows).bit_length() // 16)
    return nn.functional.pad(rows.bfloat16(), (0, 0, 0, -len(rows) % step))


def unpad_and_cast(rows: Tensor, count: int) -> Tensor:
    """Undo `cast_and_pad`, for what was computed from `count` rows."""
    return rows if rows.dtype == torch.float32 else rows[:count].float()
