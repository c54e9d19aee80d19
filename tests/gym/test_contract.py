"""What both environments, and the package itself, promise."""

import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import twentyone.gym
from twentyone import IllegalActionError, InputError

NAMES = ["twentyone/Blackjack-v0", "twentyone/Casino-v0"]
EXAMPLE = Path(__file__).parents[2] / "examples" / "tabular_regret.py"


def test_the_public_names():
    names = "ACTIONS CasinoEnv casino_regret casino_value optimal_value policy_value q_star regret"
    assert twentyone.gym.__all__ == names.split()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (NAMES[0], {}),
        (NAMES[1], {}),
        (NAMES[1], {"rules": "1D ES ENHC", "count": "halves", "unseen": True}),
        (NAMES[1], {"rules": "five-card", "count": "ko"}),
        (NAMES[1], {"rules": twentyone.Rules(decks="infinite")}),
    ],
)
def test_check_env_passes_without_a_warning(name, options):
    check_env(gymnasium.make(name, **options).unwrapped)


def play(env, seed):
    results = [env.reset(seed=seed)]
    env.action_space.seed(0)
    for _ in range(200):
        if env.render_mode:
            env.render()
        results.append(env.step(env.action_space.sample()))
        if results[-1][2]:
            results.append(env.reset())
    return repr(results)


@pytest.mark.parametrize("name", NAMES)
def test_a_seed_repeats(name):
    env = gymnasium.make(name)
    assert play(env, 0) == play(env, 0) != play(env, 1)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("mode", ["ansi", "human"])
def test_rendering_does_not_disturb_the_game(name, mode, capsys):
    assert play(gymnasium.make(name, render_mode=mode), 3) == play(gymnasium.make(name), 3)
    assert ("Dealer: " in capsys.readouterr().out) == (mode == "human")


@pytest.mark.parametrize("name", NAMES)
def test_rendering_needs_a_mode_that_exists(name):
    env = gymnasium.make(name).unwrapped
    env.reset()
    with pytest.warns(UserWarning, match="render_mode"):
        assert env.render() is None
    with pytest.raises(InputError, match="ansi or human"):
        type(env)(render_mode="rgb_array")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("action", [-1, 7, 0.5, "hit", None])
def test_an_action_outside_the_space_is_refused(name, action):
    env = gymnasium.make(name).unwrapped
    env.reset(seed=1)
    with pytest.raises(IllegalActionError, match="action space"):
        env.step(action)


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)


def test_without_gymnasium_the_import_says_what_to_install():
    result = python("-c", "import sys; sys.modules['gymnasium'] = None; import twentyone.gym")
    assert "MissingExtraError" in result.stderr
    assert '".[gym]"' in result.stderr.splitlines()[-1]


def test_the_example_learns_and_plots(tmp_path):
    plot = tmp_path / "regret.png"
    result = python(EXAMPLE, "--steps", "500", "--output", plot)
    assert 0 < float(result.stdout.split(": ")[1].split(";")[0]) < 0.02
    assert plot.read_bytes().startswith(b"\x89PNG")
