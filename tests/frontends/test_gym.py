import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import spidercore
from helpers import NEARLY_WON, VARIANTS
from spidercore_desktop import lettering, picture

NAME = "spidercore_gym:Spider-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", ["spider", "scorpion"])
def test_gymnasiums_own_check_passes(variant):
    assert check_env(gymnasium.make(NAME, variant=variant).unwrapped) is None


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_mask_is_the_legal_moves_and_rewards_add_up_to_the_score(variant):
    env = gymnasium.make(NAME, variant=variant, rules=["undos=0"], max_steps=30)
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    spider, total, over = env.unwrapped, info["score"], not info["action_mask"].any()
    while not over:
        assert set(map(spider.move_of, np.flatnonzero(info["action_mask"]))) == set(spider.game.legal_moves())
        observation, reward, ended, cut, info = env.step(env.action_space.sample(info["action_mask"]))
        total, over = total + (-reward if spider.game.rules.low_score_wins else reward), ended or cut
        assert observation in env.observation_space
    assert total == spider.game.score
    assert len(spider.game.log) == 30 or (spider.game.log and spider.game.status == "stuck")


def test_an_observation_leaks_no_hidden_card():
    env, position = gymnasium.make(NAME), spidercore.new_game("spider", deal=1).position
    other = spidercore.Position(
        [(*column[-2::-1], column[-1]) for column in position.columns], position.stock[::-1]
    )
    one, two = (env.reset(options={"position": each}) for each in (position, other))
    assert gymnasium.utils.env_checker.data_equivalence(one, two, exact=True)


def test_an_illegal_action_changes_nothing_and_a_win_ends_the_episode():
    env = gymnasium.make(NAME, render_mode="ansi")
    env.reset(options={"position": NEARLY_WON})
    _, reward, ended, _, info = env.step(0)
    assert (reward, ended, info["refusal"], env.render()) == (
        0,
        False,
        "The stock is empty.",
        NEARLY_WON.replace(" \n", "\n"),
    )
    _, reward, ended, _, info = env.step(env.unwrapped.action_of("2-1x1"))
    assert (reward, ended, info["won"]) == (99, True, True)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_step_together(mode):
    options = {"context": "spawn"} if mode == "async" else {}
    envs = gymnasium.make_vec(NAME, 2, mode, options, variant="spiderette")
    envs.reset(seed=1)
    observation, *_, info = envs.step(np.zeros(2, int))
    envs.close()
    assert (observation["stock"].tolist(), info["action_mask"].shape) == ([[17], [17]], (2, 7 * 7 * 13 + 1))


@pytest.mark.filterwarnings("error")
def test_side_piles_and_actions_add_to_the_spaces_of_only_their_own_games():
    plain, rich = (gymnasium.make(NAME, rules=rules).unwrapped for rules in ([], ["cells=2", "manual-runs"]))
    assert (plain.action_space.n, list(plain.observation_space)) == (10 * 10 * 13 + 1, ["columns", "stock"])
    assert (rich.action_space.n, rich.observation_space["piles"].shape) == (12 * 12 * 13 + 1 + 64, (2, 104))
    assert check_env(rich) is None
    rich.reset(seed=1)
    assert rich.step(rich.action_of("take-1"))[-1]["refusal"] == "Column 1 does not end in a finished run."
    assert "names nothing" in rich.step(rich.action_space.n - 1)[-1]["refusal"]


def test_a_picture_shows_the_side_piles():
    env = gymnasium.make(NAME, rules=["cells=1"], render_mode="rgb_array")
    env.reset(seed=1)
    empty = env.render()[:100]
    env.step(env.unwrapped.action_of("1-c1x1"))
    assert (env.render()[:100] != empty).any()


@pytest.mark.parametrize(
    ("options", "steps"),
    [
        ({}, 1000),
        ({"max_episode_steps": 1200}, 1200),
        ({"max_steps": 1100}, 1100),
        ({"max_episode_steps": 9}, 9),
    ],
)
def test_an_episode_is_cut_at_the_limit_asked_for(options, steps):
    for env in (made := gymnasium.make(NAME, **options), gymnasium.make(made.spec)):
        env.reset(seed=1)
        assert [env.step(1)[3] for _ in range(steps)] == [False] * (steps - 1) + [True]


def test_an_episode_can_have_no_limit():
    env = gymnasium.make(NAME, max_episode_steps=-1)
    env.reset(seed=1)
    assert not any(env.step(1)[3] for _ in range(1100))


@pytest.mark.filterwarnings("ignore:.*render_mode='human'")
def test_one_window_after_another_draws():
    for _ in range(2):
        with gymnasium.make(NAME, rules=["cells=1"], render_mode="human") as env:
            env.reset(seed=1)
            picture._painter.cache_clear(), lettering.line.cache_clear()
            assert env.unwrapped.render().any()
