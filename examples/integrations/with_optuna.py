"""A sweep with Optuna, which stops poor trials early: python with_optuna.py [TRIALS] [STEPS]"""

import sys
import time
from pathlib import Path

import optuna

import moondeck
import moondeck_agents

TRIALS = int(sys.argv[1]) if sys.argv[1:] else 20
STEPS = int(sys.argv[2]) if sys.argv[2:] else 1_000_000
FOLDER = Path("runs", f"sweep-{time.strftime('%Y%m%d-%H%M%S')}")


def objective(trial: optuna.Trial) -> float:
    def report(metrics: dict[str, float]) -> None:
        if "eval_win_rate" in metrics:
            trial.report(metrics["eval_win_rate"], int(metrics["steps"]))
            if trial.should_prune():
                raise optuna.TrialPruned  # the run is saved, and the error goes on to Optuna

    run = moondeck_agents.train(
        "solitaire",
        FOLDER / str(trial.number),
        steps=STEPS,
        eval_every=STEPS // 4,
        callback=report,
        quiet=True,
        num_envs=256,
        learning_rate=trial.suggest_float("learning_rate", 1e-4, 2e-2, log=True),
        entropy=trial.suggest_float("entropy", 1e-3, 0.1, log=True),
    )
    return max(row.get("eval_win_rate", 0) for row in run.metrics)


pruner = optuna.pruners.MedianPruner(n_startup_trials=2)
study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=0), pruner=pruner)
study.optimize(objective, n_trials=TRIALS)
pruned = study.get_trials(states=[optuna.trial.TrialState.PRUNED])
print(f"{len(pruned)} of {TRIALS} trials were pruned. The best has {study.best_params}")

# The winner was chosen on the validation games, which flatters it there. The protocol's games are others.
result = moondeck_agents.evaluate(
    FOLDER / str(study.best_trial.number) / "best", moondeck.load("solitaire"), protocol=1
)
print(f"It wins {study.best_value:.1%} in validation, and {result.win_rate:.1%} under the protocol")
