"""What the evaluator gives an agent that was written elsewhere."""

import numpy as np
import pytest

import moondeck
from moondeck_agents import compare, evaluate, from_policy, load, single_agent

SEEDS, RESETS = [], []
SEEDED = f"{__name__}:Seeded"


class Seeded:
    def __init__(self, game, seed):
        SEEDS.append(seed)
        self.rng = np.random.RandomState(seed)  # which takes 32 bits at most

    def act(self, state):
        return self.rng.choice(state.legal_actions())


class Recurrent:
    def reset(self, player):
        RESETS.append((id(self), player))
        self.seen = 0

    def __call__(self, observation, mask):
        self.seen += 1
        return mask.argmax()

    def choose(self, observation, mask):
        return self(observation, mask)


@pytest.mark.parametrize("seed", [0, 7])
def test_its_seed_is_repeatable_and_is_not_the_one_that_names_the_deals(seed):
    game, given = moondeck.load("alien", max_steps=10), []
    for _ in range(2):
        SEEDS.clear()
        compare([SEEDED, "random"], game, 1, seed, opponents=SEEDED, cross_play=True)
        given.append(list(SEEDS))
    assert given[0] == given[1] and len(set(given[0])) > game.num_players
    assert all(abs(each - seed) > 10_000 for each in given[0])
    assert load(SEEDED, game, seed=seed) and SEEDS[-1] == seed


@pytest.mark.parametrize("wrapped", [lambda policy: policy, lambda policy: policy.choose], ids=["object", "method"])
def test_a_policy_with_a_memory_is_copied_for_each_seat_and_reset_for_each_game(wrapped):
    game, original = moondeck.load("alien", max_steps=20), Recurrent()
    agent = from_policy(wrapped(original), game)
    for play in (lambda: evaluate("heuristic", game, 1, opponents=agent), single_agent(game, agent).reset):
        RESETS.clear()
        play()
        assert len({each for each, _ in RESETS}) == len({seat for _, seat in RESETS}) == 4 and not vars(original)
    RESETS.clear()
    evaluate(agent, game, 2)
    assert [(id(original), 0), (id(original), 1)] == RESETS
    with pytest.raises(ValueError, match="cannot play a batch"):
        agent.act_batch(game.batch(2))


@pytest.mark.parametrize(
    ("reset", "given"),
    [
        (lambda self: RESETS.append("nothing"), "nothing"),
        (lambda self, seed=None: RESETS.append(seed), None),
        (lambda self, seat: RESETS.append(seat), 0),
        (lambda self, player=None: RESETS.append(player), 0),
    ],
)
def test_a_policys_reset_gets_the_seat_only_if_it_wants_one(reset, given):
    game, policy = moondeck.load("solitaire", max_steps=3), type("Mine", (Recurrent,), {"reset": reset, "seen": 0})
    RESETS.clear()
    evaluate(from_policy(policy(), game), game, 2)
    assert [given] * 2 == RESETS
