"""The self-play examples, in quick runs."""

import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "self_play.py"


def run(*args):
    return subprocess.run([sys.executable, EXAMPLE, *args], capture_output=True, text=True)


def test_learns_to_beat_both_baselines_and_repeats_from_its_seed(tmp_path):
    plot = tmp_path / "curve.png"
    first, second = (
        run("--counters=2", "--steps=100000", "--checks=1", f"--plot={plot}") for _ in range(2)
    )
    assert first.returncode == 0, first.stderr
    assert first.stdout == second.stdout
    random, greedy, before, after = (float(row.split()[-1]) for row in first.stdout.split("\n")[:4])
    assert 0 <= after < min(random, greedy, before)
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_a_plot_that_cannot_be_saved_is_refused_before_training(tmp_path):
    done = run(f"--plot={tmp_path / 'missing' / 'curve.png'}")
    assert (done.returncode, done.stdout) == (2, "")
    assert "a folder that exists" in done.stderr


def test_the_alpha_zero_loop_becomes_less_exploitable():
    script = EXAMPLE.with_name("alpha_zero.py")
    command = [sys.executable, script, "--counters=2", "--rounds=2", "--games=200"]
    printed = subprocess.check_output(command, text=True).splitlines()
    before, _, after = (float(row.split()[-1]) for row in printed)
    assert 0 <= after < 0.75 * before
