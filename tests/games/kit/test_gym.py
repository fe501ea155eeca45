import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from games.engine import RULE_SETS
from games.kit import sensible
from games.kit.gym import ACTIONS


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", RULE_SETS)
def test_it_passes_the_checker(rules):
    check_env(gymnasium.make("AcesUp-v0", rules=rules).unwrapped)


def test_rewards_add_up_to_the_score_and_a_masked_action_changes_nothing():
    env = gymnasium.make("AcesUp-v0")
    (_, info), total, over = env.reset(seed=3), 0, False
    while not over:
        table = env.unwrapped.table
        allowed = [move for move, may in zip(ACTIONS, info["action_mask"], strict=True) if may]
        assert allowed == table.legal_moves()
        assert env.step(info["action_mask"].argmin())[1] == 0
        assert env.unwrapped.table == table
        observation, reward, over, _, info = env.step(ACTIONS.index(sensible(table)))
        assert observation in env.observation_space
        total += reward
    assert total == info["cleared"] > 20
