"""Table files: rounding, reading a part at a time, and damage."""

import io
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import puluc

GAME = puluc.Puluc(counters=3)
OPENING = GAME.initial_state()


@pytest.fixture(scope="module")
def solution():
    return puluc.solve(GAME)


@pytest.fixture(scope="module")
def states():
    return [state for seed in range(40) for state in puluc.playout(GAME, seed).states()]


@pytest.mark.parametrize(("bits", "most"), [(16, 0.13), (32, 0.3)])
def test_a_rounded_table_is_small_and_within_its_bound(solution, states, tmp_path, bits, most):
    solution.save(tmp_path / "table", bits=bits)
    assert (tmp_path / "table").read_bytes() == solution.to_bytes(bits=bits)
    assert (tmp_path / "table").stat().st_size < most * 16 * solution.num_states
    rounded = puluc.load_solution(tmp_path / "table")
    worst = np.abs(rounded.values(states) - solution.values(states)).max()
    assert 0 < worst <= rounded.error_bound < 1e-5
    assert (rounded.bits, solution.bits) == (bits, 64)
    copy = pickle.loads(pickle.dumps(rounded))
    assert (copy, copy.bits, copy.error_bound) == (rounded, bits, rounded.error_bound)
    assert copy.to_bytes(bits=64) == rounded.to_bytes()


@pytest.mark.parametrize("bits", [8, 0, -16, 2**70])
def test_other_bits_are_refused(solution, tmp_path, bits):
    with pytest.raises(puluc.PulucError, match="bits must be 16, 32 or 64"):
        solution.save(tmp_path / "table", bits=bits)
    assert not list(tmp_path.iterdir())


def test_a_table_plays_the_same_games_however_it_is_read(solution, tmp_path):
    for bits in (16, 64):
        data = solution.to_bytes(bits=bits)
        (tmp_path / "table").write_bytes(data)
        tables = map(puluc.load_solution, (data, tmp_path / "table", io.BytesIO(data)))
        runs = [puluc.simulate(GAME, 3000, 7, (it, it.noisy(0.1)), threads=2) for it in tables]
        assert runs[0] == runs[1] == runs[2]
    assert runs[0] == puluc.simulate(GAME, 3000, 7, (solution, solution.noisy(0.1)))


def test_threads_share_a_reader_that_gives_a_little_at_a_time(solution, states):
    class Slow(io.BytesIO):
        def read(self, size):
            return super().read(min(size, 1000))

    table = puluc.load_solution(Slow(solution.to_bytes()))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(table.value, states)) == list(solution.values(states))


def test_a_readers_error_reaches_the_caller_and_the_next_lookup_asks_again(solution, tmp_path):
    class Flaky(io.BytesIO):
        fails = False

        def read(self, size):
            if self.fails:
                raise ZeroDivisionError
            return super().read(size)

    table = puluc.load_solution(reader := Flaky(solution.to_bytes()))
    reader.fails = True
    with pytest.raises(ZeroDivisionError):
        table.value(OPENING)
    with pytest.raises(ZeroDivisionError):
        puluc.simulate(GAME, 100, 7, (table, table))
    with pytest.raises(ZeroDivisionError):
        table.save(tmp_path / "table")
    reader.fails = False
    assert table.value(OPENING) == solution.value(OPENING)
    with pytest.raises(TypeError, match="mode 'rb'"):
        puluc.load_solution(io.StringIO("PULUCSOL" * 9))
    with pytest.raises(TypeError, match="mode 'rb'"):
        puluc.load_solution(io.TextIOWrapper(io.BytesIO(solution.to_bytes()), "utf-8"))


def test_damage_is_found_when_it_is_reached_and_is_never_copied(solution, tmp_path):
    data, path = bytearray(solution.to_bytes()), tmp_path / "table"
    data[1000] ^= 1
    path.write_bytes(data)
    table = puluc.load_solution(path)
    assert table.value(OPENING) == solution.value(OPENING)
    calls = [table.check, table.to_bytes, lambda: table.save(path), lambda: pickle.dumps(table)]
    for call in [*calls, lambda: table == solution, lambda: solution != table]:
        with pytest.raises(puluc.FormatError, match="chunk 0") as caught:
            call()
        assert (caught.value.kind, caught.value.details["path"]) == ("damaged", str(path))
    assert path.read_bytes() == data
    with pytest.raises(puluc.FormatError, match="chunk 0"):
        puluc.load_solution(data)


def test_a_table_can_be_saved_over_its_own_file(solution, tmp_path):
    solution.save(tmp_path / "table")
    table = puluc.load_solution(tmp_path / "table")
    table.save(tmp_path / "table", bits=16)
    assert table == solution
    assert puluc.load_solution(tmp_path / "table").bits == 16
