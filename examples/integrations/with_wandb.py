"""Logging a run to Weights & Biases: python with_wandb.py [STEPS]

It is offline, and needs no account. To upload it afterwards: wandb sync wandb/latest-run
"""

import sys

import wandb

import moondeck_agents

STEPS = int(sys.argv[1]) if sys.argv[1:] else 2_000_000

with wandb.init(project="moondeck", mode="offline") as log:
    run = moondeck_agents.train(
        "solitaire",
        steps=STEPS,
        eval_every=STEPS // 4,
        callback=lambda metrics: log.log(metrics, step=int(metrics["steps"])),
    )
    log.config.update(run.settings)
    log.log_artifact(run.folder / "best", name="policy", type="model")
