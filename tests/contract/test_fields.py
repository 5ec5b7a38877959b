"""`fields` and ragged features, held to the whole observation and the padded features."""

import copy
import pickle

import gymnasium
import numpy as np
import pettingzoo
import pytest

import moondeck
import moondeck_agents
from moondeck.engine.jit import kernel, units
from moondeck_agents import Match, Views, make_sb3_env, make_vec, single_agent
from tests.play import effort, mid_game


def some_fields(game):
    """Out of order, with two that lie side by side."""
    first, second, *others = game.observation_fields
    return [*others[-1:], first, second]


def cut(game, vectors, fields):
    """By the names of the numbers, and so not as the engine does it."""
    owners = [name.partition(".")[0].partition("[")[0] for name in game.observation_names]
    return vectors[..., [k for field in fields for k, owner in enumerate(owners) if owner == field]]


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_of_any_fields_is_the_whole_one_cut(variant, threads):
    game, rng = variant(max_steps=25), np.random.default_rng(threads)
    names = game.observation_fields
    choices = [names[::-1], *(rng.permutation(names)[: rng.integers(1, len(names))].tolist() for _ in range(3))]
    whole, batches = game.batch(70, seed=1), [game.batch(70, 1, threads, fields=fields) for fields in choices]
    assert whole.fields == names
    for _ in range(30):
        whole.step(actions := whole.random_actions())
        ended = whole.terminated | whole.truncated
        for fields, batch in zip(choices, batches, strict=True):
            batch.step(actions)
            assert batch.fields == tuple(fields) and np.array_equal(batch.action_mask, whole.action_mask)
            assert np.array_equal(batch.observation, whole.observation[:, columns := game.columns(fields)])
            assert np.array_equal(batch.final_observation[ended], whole.final_observation[ended][..., columns])


def test_states_columns_and_decode_agree_with_the_names(plain_game):
    game, fields, state = plain_game, some_fields(plain_game), mid_game(plain_game)
    whole, some = state.observation(0), state.observation(0, fields)
    assert np.array_equal(some, cut(game, whole, fields))
    assert np.array_equal(game.columns(fields), cut(game, np.arange(game.observation_size), fields))
    np.testing.assert_equal(game.decode(some, fields), {name: game.decode(whole)[name] for name in fields})
    assert np.array_equal(
        Views.of(game.batch(2, 1, fields=fields)).observation, game.batch(2, 1, fields=fields).observation
    )


def test_decode_never_takes_a_games_own_fields_for_others():
    lean = moondeck.load("solitaire", fields=["piles", "colonies"])
    for observation in (lean.batch(1, seed=1).observation[0], lean.new_state(1).observation(0)):
        assert lean.decode(observation)["piles"].tolist() == [1, 0, 0]
    backwards = moondeck.load("solitaire", fields=lean.observation_fields[::-1])
    with pytest.raises(ValueError, match="give decode the `fields`"):
        backwards.decode(backwards.batch(1, seed=1).observation)


def test_a_copy_of_views_can_observe_the_fields_that_it_holds():
    views = Match(moondeck.load("solitaire"), 2, seed=1, fields=["kings", "piles", "runs"]).views()
    twin = copy.deepcopy(pickle.loads(pickle.dumps(views)))
    assert np.array_equal(twin.observe(["runs", "kings"]), views.observe(["runs", "kings"]))
    with pytest.raises(ValueError, match="only the fields kings, piles, runs, and not fleet"):
        twin.observe(["fleet"])


def test_another_choice_of_fields_compiles_nothing(solo, monkeypatch):
    def use(fields):
        batch = solo.batch(2, seed=1, features="ragged", fields=fields)
        batch.step(batch.random_actions())
        return gymnasium.make(solo.id, fields=fields).reset(seed=1)[0], mid_game(solo).observation(0, fields)

    use(None)
    monkeypatch.setattr(kernel, "reach_of", None)  # which any compiling begins with
    monkeypatch.setattr(units, "emitted", None)
    assert all(each.shape == solo.columns(some_fields(solo)).shape for each in use(some_fields(solo)))


@pytest.mark.parametrize("obs_mode", ["vector", "features"])
@pytest.mark.parametrize(
    "make",
    [
        lambda game, **options: gymnasium.make(game.id, **options),
        lambda game, **options: gymnasium.make_vec(game.id, 3, **options),
        lambda game, **options: make_vec(game, 3, **options),
    ],
)
def test_a_solo_environment_shows_just_its_fields(solo, make, obs_mode):
    fields = some_fields(solo)
    assert_cut(solo, fields, make(solo, obs_mode=obs_mode), make(solo, obs_mode=obs_mode, fields=fields))


def assert_cut(game, fields, whole, lean):
    def vectors(observation):
        return observation["observation"] if isinstance(observation, dict) else observation

    (ours, info), (theirs, _) = (env.reset(seed=1) for env in (lean, whole))
    for _ in range(4):
        assert np.array_equal(vectors(ours), cut(game, vectors(theirs), fields))
        assert ours in lean.observation_space
        actions = info["action_mask"].argmax(-1)
        (ours, _, ended, _, info), (theirs, *_) = (env.step(actions) for env in (lean, whole))
        if np.any(ended):
            break


def test_fields_change_what_one_seat_sees_and_nothing_for_its_opponents(several, several_with):
    fields = some_fields(several)
    opponents = "pretrained" if several.name in ("alien", "airstrike") else "heuristic"
    lean = several_with(fields=fields)
    assert_cut(several, fields, single_agent(several, opponents), single_agent(lean, opponents))
    assert single_agent(several, opponents, fields=fields).observation_space == single_agent(lean).observation_space
    assert_cut(several, fields, make_vec(several, 3, 0, opponents), make_vec(several, 3, 0, opponents, fields=fields))


@pytest.mark.parametrize("kind", ["aec", "parallel"])
def test_pettingzoo_shows_just_its_fields(several, kind):
    env = pettingzoo.make(kind, several.id, **several.options, fields=(fields := some_fields(several)))
    first = env.reset(seed=1)
    for seat, agent in enumerate(env.agents):
        seen = first[0][agent] if kind == "parallel" else env.observe(agent)
        assert seen in env.observation_space(agent)
        assert np.array_equal(seen["observation"], cut(several, several.new_state(1).observation(seat), fields))


def test_sb3_gets_just_its_fields():
    game = moondeck.load("solitaire")
    whole, lean = (make_sb3_env(game, 2, seed=1, fields=fields).reset() for fields in (None, some_fields(game)))
    assert np.array_equal(lean, cut(game, whole, some_fields(game)))


class Reader:
    def __init__(self):
        self.sizes = set()

    def act_many(self, views):
        self.sizes.add(views.observation.shape[1])
        return views.choose(views.move_ids % 3)


class Wrapping:
    """As a user wraps a policy that was trained on whole observations."""

    def __init__(self, game, seed=0):
        def first(observations, masks):
            assert observations.shape[1] == game.observation_size
            return masks.argmax(1)

        self.inner = moondeck_agents.from_policy(first, game, batched=True)

    def act_many(self, views):
        return self.inner.act_many(views)


def test_an_opponent_that_is_built_by_name_does_not_get_the_learners_fields():
    game = moondeck.load("alien")
    fields, name = some_fields(game), f"{__name__}:Wrapping"
    assert_cut(game, fields, make_vec(game, 3, 0, name), make_vec(game, 3, 0, name, fields=fields))


def test_a_match_gives_its_fields_to_the_caller_and_whole_views_to_its_agents(several_with):
    game, reader = several_with(max_steps=40), Reader()
    fields, lineup = some_fields(game), dict.fromkeys(range(game.num_players), reader) | {0: None}
    whole, lean = (Match(game, 40, lineup, 1, *more) for more in ((), (2, fields)))
    endings = 0
    for _ in range(45):
        views = whole.views()
        assert np.array_equal(lean.views().observation, cut(game, views.observation, fields))
        assert np.array_equal(lean.views().observe(game.observation_fields), views.observation)
        theirs, ours = (match.step(views.choose(views.move_ids % 3)) for match in (whole, lean))
        assert np.array_equal(ours.final_observation, cut(game, theirs.final_observation, fields))
        endings += (ours.terminated | ours.truncated).sum()
    assert endings and reader.sizes == {game.observation_size}


@pytest.mark.parametrize("batched", [False, True])
@pytest.mark.parametrize("given_to", ["load", "from_policy"])
def test_a_function_that_was_trained_on_some_fields_is_scored_on_them(batched, given_to):
    fields = {given_to: ["colonies", "piles"]}
    game, sizes = moondeck.load("solitaire", fields=fields.get("load"), max_steps=5), set()

    def first(observation, mask):
        sizes.add(observation.shape[-1])
        return mask.argmax(-1)

    agent = moondeck_agents.from_policy(first, game, batched=batched, fields=fields.get("from_policy"))
    moondeck_agents.evaluate(agent, game, 3)
    assert sizes == {4 + 3}


def test_a_shipped_policy_plays_alike_whatever_fields_its_batch_has():
    game = moondeck.load("luna")
    agent = moondeck_agents.load("pretrained", game)
    batches = [game.batch(8, seed=1, fields=fields) for fields in (None, agent.fields, some_fields(game))]
    assert len(game.columns(agent.fields)) < game.observation_size
    assert len({agent.probabilities(batch).tobytes() for batch in batches}) == 1


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (["colonie"], "did you mean 'colonies'"),
        (["built.total"], "only a part of the observation field 'built'"),
        (["piles", "Piles"], "'piles' is named twice"),
        ([], "at least one"),
        ("piles", "a list of names"),
        ({"piles"}, "a list of names"),
        ([3], "field"),
        (["piles"] * 10**6, "named twice"),
    ],
)
def test_bad_fields_are_refused_everywhere(fields, words):
    game = moondeck.load("solitaire")
    for use in (
        lambda: game.batch(2, fields=fields),
        lambda: game.new_state(1).observation(0, fields),
        lambda: gymnasium.make(game.id, fields=fields),
        lambda: gymnasium.make_vec(game.id, 2, fields=fields),
        lambda: make_vec(game, 2, fields=fields),
        lambda: Match(game, 2, fields=fields),
        lambda: Match(game, 2).views().observe(fields),
    ):
        with pytest.raises(ValueError, match=f"(?i){words}"):
            use()


def test_fields_match_in_any_case_and_a_later_edit_to_the_list_changes_nothing():
    game = moondeck.load("solitaire", fields=(fields := [" Piles", "COLONIES"]))
    fields.clear()
    assert (
        pickle.loads(pickle.dumps(game)).batch(1).fields == make_vec(game, 1).game.shown.names == ("piles", "colonies")
    )


def assert_same_moves(ragged, padded):
    legal = padded.action_ids >= 0
    assert ragged.move_offsets.tolist() == [0, *legal.sum(1).cumsum()]
    assert np.array_equal(ragged.move_row, legal.nonzero()[0])
    assert np.array_equal(ragged.move_ids, padded.action_ids[legal])
    assert np.array_equal(ragged.move_features, padded.action_features[legal])


@pytest.mark.parametrize("threads", [1, 3])
def test_ragged_features_are_the_padded_ones_without_padding(variant, threads):
    game = variant(max_steps=20)
    ragged, padded = game.batch(70, 1, threads, features="ragged"), game.batch(70, 1, features=True)
    state = mid_game(game)
    for change in (lambda _: None, lambda each: each.set_state(33, state), lambda each: each.reset(range(70))):
        for batch in (ragged, padded):
            change(batch)
        assert_same_moves(ragged, padded)
        for _ in range(effort(11, 100)):
            ragged.move_features[:] = ragged.move_ids[:] = 1  # what is written there is gone after a step
            for batch in (ragged, padded):
                batch.step(batch.random_actions())
            assert_same_moves(ragged, padded)


def test_a_lean_batch_can_be_copied_and_interpreted(plain_game):
    arguments = {"seed": 1, "features": "ragged", "fields": some_fields(plain_game)}
    batch = plain_game.batch(2, **arguments)
    twins = [copy.deepcopy(batch), moondeck.load(plain_game.name, jit=False).batch(2, **arguments)]
    for _ in range(4):
        for name in ("observation", "move_offsets", "move_ids", "move_features"):
            assert all(np.array_equal(getattr(twin, name), getattr(batch, name)) for twin in twins)
        for each in (batch, *twins):
            each.step(each.random_actions())


def test_a_batch_says_which_form_of_features_an_array_needs():
    game = moondeck.load("solitaire")
    for features, name, words in [
        ("ragged", "action_features", "features=True"),
        (True, "move_ids", "features='ragged'"),
    ]:
        with pytest.raises(AttributeError, match=words):
            getattr(game.batch(1, features=features), name)
    with pytest.raises(ValueError, match="True or False, or 'ragged'"):
        game.batch(1, features="raged")
