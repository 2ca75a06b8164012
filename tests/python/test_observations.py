"""Observations and masks, as Python sees them."""

import numpy as np
import pytest

import puluc

TWO_SIDED = [
    puluc.Puluc(),
    puluc.Puluc("bell", road=32, counters=15, fire=[2, 30]),
    puluc.Puluc("collins", road=5, far_end="bounce", fire=1),
]
GAMES = [
    *TWO_SIDED,
    puluc.TeamPuluc("collins", players=20, counters=15),
    puluc.TeamPuluc("verbeeck", players=4, counters=2),
    puluc.BougeShodra(),
    puluc.BougeShodra(first="stones", stones_to_take=1),
]


def some_states(game):
    records = (puluc.playout(game, 7, index, max_length=300) for index in range(5))
    return {state for record in records for state in record.states()}


def as_documented(state, side):
    """The tables of docs/reinforcement-learning.md."""
    options = state.game.options
    road = np.zeros((options["road"], 7), int)
    for pile in state.piles:
        first = 0 if pile.side == side else 3
        road[pile.space - 1, first : first + 3] = pile.own, pile.captives, pile.homeward
    for space in options["fire"] or ():
        road[space - 1, 6] = 1
    pairs = state.hands, state.eaten, state.burnt, (state.side == 0, state.side == 1)
    return [
        *(road[::-1] if side else road).flat,
        *(pair[whose] for pair in pairs for whose in (side, 1 - side)),
        *(throw in state.pending for throw in range(1, 6)),
        state.throws_left,
    ]


@pytest.mark.parametrize("game", TWO_SIDED, ids=repr)
def test_the_cells_are_as_documented(game):
    for state in some_states(game):
        for side in (0, 1):
            assert state.observation(side).tolist() == as_documented(state, side)


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_different_states_look_different_and_stay_within_the_limits(game, side):
    states = some_states(game)
    cells = np.stack([state.observation(side) for state in states])
    assert cells.dtype == np.int8
    assert cells.shape[1:] == game.observation_shape
    assert ((cells >= 0) & (cells <= game.observation_limits)).all()
    assert len({row.tobytes() for row in cells}) == len(states)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_by_default_the_mover_observes_and_the_mask_is_its_actions(game):
    for state in some_states(game):
        mask = state.action_mask()
        assert (mask.dtype, mask.shape) == (np.int8, (game.num_actions,))
        assert np.flatnonzero(mask).tolist() == state.legal_actions()
        assert np.array_equal(state.observation(), state.observation(state.side or 0))


def test_every_array_is_new():
    state = puluc.Puluc().start(7).state
    for read in (state.observation, state.action_mask, lambda: state.game.observation_limits):
        read().fill(-1)
        assert read().min() >= 0


@pytest.mark.parametrize(
    ("side", "error"), [(2, puluc.PulucError), (-1, puluc.PulucError), (True, TypeError)]
)
def test_an_observer_is_a_side(side, error):
    with pytest.raises(error):
        puluc.Puluc().initial_state().observation(side)
