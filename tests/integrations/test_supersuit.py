"""SuperSuit's vectors over the parallel environments, in the trainers' environment."""

import json

import pytest

VECTOR = """
import json, sys, numpy, pettingzoo, supersuit, moondeck
table = pettingzoo.make("parallel", sys.argv[1], illegal="raise", **json.loads(sys.argv[2]))
table.reset(seed=0)
envs = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(table), 4)
deals = lambda: [copy.par_env.game_state.seed for copy in envs.vec_envs]
"""
ENDINGS = """
seen, rng, ended = envs.reset(seed=1)[0], numpy.random.default_rng(0), []
while len(ended) < 60:
    actions = numpy.array([rng.choice(numpy.flatnonzero(mask)) for mask in seen["action_mask"]])
    seen, rewards, terminated, truncated, infos = envs.step(actions)
    for i in numpy.flatnonzero(terminated):
        ended.append([float(rewards[i]), bool(infos[i]["is_success"]), table.game.end_reasons[infos[i]["end_reason"]]])
print(json.dumps(ended))
"""
DEALS = """
found = []
for seed in (None, None, 5, 5):
    envs.reset(seed=seed)
    found.append(deals())
print(json.dumps(found))
"""
each_game = pytest.mark.parametrize(
    "game",
    [("moondeck/HiddenAlien-v0", "{}"), ("moondeck/Airstrike-v0", "{}"), ("moondeck/LongCold-v0", '{"players": 2}')],
    ids=lambda game: game[0],
)


@each_game
def test_the_step_that_ends_a_game_says_who_won_and_why(run, game):
    ended = json.loads(run("trainers", "-c", VECTOR + ENDINGS, *game))
    assert all(success == (reward > 0) and reason != "running" for reward, success, reason in ended)
    assert "LongCold" in game[0] or any(success for _, success, _ in ended)  # random partners never win there


@each_game
def test_copies_of_a_seeded_environment_deal_their_own_games_and_a_seed_repeats_them(run, game):
    first, second, seeded, again = json.loads(run("trainers", "-c", VECTOR + DEALS, *game))
    assert len({*first, *second, *seeded}) == 12 and again == seeded
