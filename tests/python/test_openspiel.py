"""The OpenSpiel adapter, against OpenSpiel's own checks and algorithms."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import cfr, exploitability, mcts, minimax

import puluc
from puluc.openspiel import wrap

EVENING = puluc.TeamPuluc("verbeeck", players=4, counters=1)
GAMES = [
    puluc.Puluc(),
    puluc.Puluc("bell", road=32, counters=15, fire="middle"),
    puluc.Puluc(counters=1, fire=3, scoring=[1, 2, 3, 4, 4], corn_weights=[1, 1, 1, 1, 9]),
    puluc.TeamPuluc("collins", players=20, counters=15),
    EVENING,
    puluc.BougeShodra(),
    puluc.BougeShodra(first="stones", stones_to_take=2),
]
each_game = pytest.mark.parametrize("game", GAMES, ids=repr)


def first_choice(game):
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    return state


@each_game
@pytest.mark.parametrize("max_length", [1, 40])
def test_passes_random_sim_test_and_loads_by_its_string(game, max_length):
    wrapped = wrap(game, max_length=max_length)
    pyspiel.random_sim_test(wrapped, num_sims=1, serialize=True, verbose=False)
    loaded = pyspiel.load_game(str(wrapped))
    assert (loaded.rules, loaded.max_game_length()) == (game, max_length)


@each_game
def test_follows_a_record(game):
    record = puluc.playout(game, seed=7, max_length=1000)
    state = wrap(game, max_length=1000).new_initial_state()
    for action, position in zip(record.actions, record.states(), strict=False):
        if state.is_terminal():
            break
        assert state.position == position
        assert state.current_player() == (-1 if position.is_chance else position.player)
        assert state.legal_actions() == position.legal_actions()
        assert state.chance_outcomes() == position.chance_outcomes()
        assert state.action_to_string(action) == position.action_name(action)
        state.apply_action(action)
    scores = record.final_state.scores or (0.5, 0.5)
    assert state.is_terminal()
    assert state.returns() == [2 * score - 1 for score in scores] * (game.num_players // 2)
    for player in range(game.num_players):
        assert state.observation_tensor(player) == state.position.observation(player % 2).tolist()


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("python_puluc", puluc.Puluc()),
        ("python_puluc(preset=bell,road=14,fire=[3;7])", puluc.Puluc("bell", road=14, fire=[3, 7])),
        ("python_team_puluc(preset=army-ants,players=6)", puluc.TeamPuluc("army-ants", players=6)),
        ("python_bouge_shodra(first=stones)", puluc.BougeShodra(first="stones")),
    ],
)
def test_loads_by_name_with_parameters(text, game):
    assert pyspiel.load_game(text).rules == game


@each_game
def test_mcts_and_expectiminimax_run(game):
    wrapped, rng = wrap(game, max_length=20), np.random.RandomState(7)
    state = first_choice(wrapped)
    bot = mcts.MCTSBot(wrapped, 2, 10, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    assert bot.step(state) in state.legal_actions()
    _, action = minimax.expectiminimax(state, 2, lambda _: 0, state.current_player())
    assert action in state.legal_actions()


def test_expectiminimax_agrees_with_the_solver():
    game = puluc.Puluc(road=5, counters=2, fire=4)
    solution, state = puluc.solve(game), wrap(game).new_initial_state()

    def solved(leaf):
        return 2 * solution.value(leaf.position) - 1

    assert minimax.expectiminimax(state, 4, solved, 0)[0] == pytest.approx(solved(state), abs=1e-6)


@each_game
def test_rl_environment_runs(game):
    env = rl_environment.Environment(wrap(game, max_length=30))
    env.seed(7)
    step = env.reset()
    while not step.last():
        step = env.step(step.observations["legal_actions"][step.current_player()][:1])
    assert len(step.rewards) == game.num_players
    assert sum(step.rewards) == 0
    assert env.observation_spec()["info_state"] == game.observation_shape


def test_cfr_runs_under_a_low_cap():
    game = wrap(puluc.Puluc(road=5, counters=1, fire=3), max_length=3)
    solver = cfr.CFRSolver(game)
    solver.evaluate_and_update_policy()
    # With one counter a side there is never a choice to get wrong.
    assert exploitability.exploitability(game, solver.average_policy()) == pytest.approx(0)


@pytest.mark.parametrize(
    "clone",
    [
        lambda state: state.clone(),
        copy.deepcopy,
        lambda state: pickle.loads(pickle.dumps(state)),
        lambda state: state.get_game().deserialize_state(state.serialize()),
    ],
)
def test_a_copy_is_independent_and_keeps_the_cap(clone):
    state = first_choice(wrap(puluc.Puluc(), max_length=1))
    twin = clone(state)
    assert (twin.history(), twin.position) == (state.history(), state.position)
    twin.apply_action(0)
    assert twin.is_terminal()
    assert not state.is_terminal()
    with pytest.raises(puluc.IllegalActionError, match="max_length"):
        twin.apply_action(2)


def test_another_process_reads_a_pickle_and_exits_cleanly():
    state = first_choice(wrap(EVENING))
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    printed = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(state))
    assert printed.decode().strip() == str(state)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda state: state.apply_action(10), puluc.IllegalActionError, "pass"),
        (lambda state: state.apply_action(-1), puluc.IllegalActionError, "legal"),
        (lambda state: state.apply_action(2**70), puluc.IllegalActionError, "legal"),
        (lambda state: state.apply_action(False), TypeError, "bool"),
        (lambda state: state.child(10), puluc.IllegalActionError, "pass"),
        (lambda _: wrap("puluc"), TypeError, "expected a game"),
        (lambda _: pyspiel.load_game("python_puluc(max_length=0)"), puluc.PulucError, "from 1"),
        (lambda _: pyspiel.load_game("python_puluc(counters=0)"), puluc.RulesError, "counters"),
        (lambda _: pyspiel.load_game("python_puluc(fire=[3;x])"), puluc.RulesError, "fire"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, error, words):
    state = first_choice(wrap(puluc.Puluc()))
    before = (state.history(), state.position)
    with pytest.raises(error, match=words):
        call(state)
    assert (state.history(), state.position) == before


def test_threads_that_share_a_game_get_their_own_observations():
    state = first_choice(wrap(puluc.Puluc()))
    observer = state.get_game().make_py_observer()
    observer.set_from(state, 0)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(observer.set_from, state, 1).result()
    assert observer.tensor.tolist() == state.position.observation(0).tolist()


def test_a_thread_that_set_nothing_reads_the_last_observation():
    state = first_choice(wrap(puluc.Puluc()))
    observer = state.get_game().make_py_observer()
    with ThreadPoolExecutor(1) as pool:
        for player in (0, 1):
            observer.set_from(state, player)
            seen = pool.submit(lambda: (observer.tensor, observer.dict["observation"])).result()
            assert np.array_equal(seen, [state.position.observation(player)] * 2)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_observers_can_be_copied(clone):
    state = first_choice(wrap(puluc.Puluc()))
    observer = state.get_game().make_py_observer()
    observer.set_from(state, 0)
    twin = clone(observer)
    assert np.array_equal(twin.tensor, state.position.observation(0))
    twin.set_from(state, 1)
    assert np.array_equal(twin.dict["observation"], state.position.observation(1))
    assert np.array_equal(observer.tensor, state.position.observation(0))
    recall = state.get_game().make_py_observer(pyspiel.IIGObservationType(perfect_recall=True))
    assert clone(recall).string_from(state, 0) == state.history_str()


@pytest.mark.parametrize("game", [*GAMES, puluc.TeamPuluc("ant")], ids=repr)
@pytest.mark.parametrize("max_length", [1, 5, 60])
def test_no_history_is_longer_than_declared(game, max_length):
    wrapped, rng = wrap(game, max_length=max_length), np.random.default_rng(7)
    for _ in range(5):
        state = wrapped.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        assert len(state.history()) <= wrapped.max_history_length()
        assert state.move_number() <= wrapped.max_move_number()


@pytest.mark.parametrize("game", [puluc.Puluc(), EVENING, puluc.BougeShodra()], ids=repr)
def test_a_state_begins_at_a_text_and_its_copies_do_too(game):
    record, wrapped = puluc.playout(game, 7), wrap(game)
    states, actions = record.states(), record.actions
    state = wrapped.new_initial_state(str(states[5]))
    assert (state.position, state.history()) == (states[5], [])
    assert state.information_state_string(
        0
    ) != wrapped.new_initial_state().information_state_string(0)
    state.apply_action(actions[5])
    text = pyspiel.serialize_game_and_state(wrapped, state)
    for twin in (
        state.clone(),
        copy.deepcopy(state),
        pickle.loads(pickle.dumps(state.clone())),
        wrapped.deserialize_state(state.serialize()),
        pyspiel.deserialize_game_and_state(text)[1],
    ):
        twin.apply_action(actions[6])
        assert (twin.position, twin.history()) == (states[7], actions[5:7])
        assert pickle.loads(pickle.dumps(twin)).position == states[7]
    with pytest.raises(puluc.PulucError, match="is over"):
        wrapped.new_initial_state(str(record.final_state))
    with pytest.raises(puluc.FormatError, match="start"):
        wrapped.new_initial_state("road")


@pytest.mark.parametrize("kind", [puluc.Puluc, puluc.TeamPuluc, puluc.BougeShodra])
def test_every_option_is_a_parameter(kind):
    name = wrap(kind()).get_type().short_name
    for spec in kind.option_specs():
        for value in (spec.minimum, spec.maximum) if spec.kind == "number" else spec.choices:
            assert pyspiel.load_game(name, {spec.name: value}).rules == kind(**{spec.name: value})
