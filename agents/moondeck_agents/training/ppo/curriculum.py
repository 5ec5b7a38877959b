"""A curriculum: more games of the missions that are being learned, and campaigns that start at a later mission."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moondeck import Game
from moondeck_agents.engine import MAX_SEED, GameVector, raw_bytes, view
from moondeck_agents.match.views import Rows
from moondeck_agents.training.learner import fresh_seed
from moondeck_agents.training.settings import Settings, mission_weights

RECENT, EARLIER = 200, 800  # games of a mission that the two running means of its return cover
KEPT = 128  # starting positions, for each later mission of each campaign
_STORED = "curriculum "


class Curriculum:
    """It follows the games of one vector. A mission here is whatever a game is drawn as, so a campaign is one too."""

    def __init__(self, game: Game, settings: Settings, vector: GameVector) -> None:
        self.settings, self.vector, self.engine = settings, vector, game.engine
        self._given = mission_weights(game)
        self.restarted = np.zeros(vector.size, np.bool_)  # began in the middle of a campaign
        self._mission, self._stage = np.zeros((2, vector.size), np.int64)
        self._returns = np.zeros(vector.size)
        self._rows = {name: row for row, name in enumerate(self._given)}
        self._row = np.zeros(vector.size, np.int64)  # the last is for missions that the option does not name
        self._means = np.zeros((len(self._given) + 1, 3))  # games, and the recent and the earlier mean return
        self._starts = dict[tuple[int, int], NDArray[np.uint8]]()  # by mission and stage, the newest last

    def weights(self) -> dict[str, float]:
        """The curriculum's share goes by absolute learning progress: how far a mission's mean return has moved."""
        given, (_, recent, earlier) = np.array([*self._given.values()], np.float64), self._means[:-1].T
        progress = given * (np.abs(recent - earlier) + 1e-9)
        share = self.settings.curriculum
        mixed = (1 - share) * given / given.sum() + share * progress / progress.sum()
        return dict(zip(self._given, mixed.tolist(), strict=True))

    def stepped(self, rewards: NDArray[np.float32], ended: Rows) -> None:
        """With what the step paid in each game. Call `dealt` once those that it ended have been dealt again."""
        self._returns += rewards
        for i in ended[~self.restarted[ended]].tolist():
            means = self._means[self._row[i]]
            means[0] += 1
            means[1] += (self._returns[i] - means[1]) / min(means[0], RECENT)
            means[2] += (self._returns[i] - means[2]) / min(means[0], EARLIER)
        if self.settings.restart_share:
            stages = self._stages()
            stages[ended] = self._stage[ended]
            for i in np.flatnonzero(stages > self._stage).tolist():
                self._keep(int(self._mission[i]), int(stages[i]), raw_bytes(self.vector.arrays.states[i : i + 1]))
            self._stage = stages

    def dealt(self, games: Rows) -> None:
        """Note what these were dealt as, and put some of them at a position that an earlier game reached."""
        scenario, states = self.engine.spec.scenario, view(self.vector.arrays.states)
        assert scenario
        for i in games.tolist():
            self._mission[i], name = scenario(states[i], self.engine.narrator, 0).mission
            self._row[i] = self._rows.get(name, len(self._rows))
        self._returns[games], self._stage[games], self.restarted[games] = 0, 0, False
        campaigns = {mission for mission, _ in self._starts}
        if listed := [i for i in games.tolist() if self._mission[i] in campaigns]:
            rng = np.random.default_rng(fresh_seed())
            self._restart([i for i in listed if rng.random() < self.settings.restart_share], rng)

    def _restart(self, games: list[int], rng: np.random.Generator) -> None:
        """Each later mission that has been reached is as likely as any other."""
        records = []
        for i in games:
            stages = sorted(stage for mission, stage in self._starts if mission == self._mission[i])
            self._stage[i], self.restarted[i] = stages[rng.integers(len(stages))], True
            kept = self._starts[int(self._mission[i]), int(self._stage[i])]
            records.append(kept[rng.integers(len(kept))])
        if games:
            self.vector.put_resampled(np.array(games), np.stack(records), rng.integers(MAX_SEED, size=len(games)))

    def _stages(self) -> NDArray[np.int64]:
        stages: NDArray[np.int64] = self.vector.arrays.states[self.engine.spec.stage].astype(np.int64)
        return stages

    def _keep(self, mission: int, stage: int, record: NDArray[np.uint8]) -> None:
        kept = self._starts.get((mission, stage), np.empty((0, len(record)), np.uint8))
        self._starts[mission, stage] = np.vstack([kept[1 - KEPT :], record])

    def snapshot(self) -> dict[str, Any]:
        starts = {f"{mission} {stage}": kept for (mission, stage), kept in self._starts.items()}
        return {_STORED + name: array.copy() for name, array in (self._arrays() | starts).items()}

    def restore(self, snapshot: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the other parts of the snapshot."""
        own = {name.removeprefix(_STORED): array for name, array in snapshot.items() if name.startswith(_STORED)}
        for name, array in self._arrays().items():
            array[:] = own.pop(name)
        self._starts = {(int(name.split()[0]), int(name.split()[1])): kept for name, kept in own.items()}
        return {name: array for name, array in snapshot.items() if not name.startswith(_STORED)}

    def _arrays(self) -> dict[str, NDArray[Any]]:
        games = {"restarted": self.restarted, "mission": self._mission, "stage": self._stage, "returns": self._returns}
        return games | {"row": self._row, "means": self._means}
