"""Errors as data: their kinds, their details, and the page that lists them."""

import ast
import copy
import json
import pickle
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

import puluc
from puluc import Puluc, sweep

ROOT = Path(__file__).parents[2]
SMALL = Puluc(road=5, counters=2)
KIND = r'"([a-z][a-z-]*)"'


def rust(folder, name="*.rs"):
    paths = sorted((ROOT / folder).rglob(name))
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return "\n".join(line for line in lines if not line.lstrip().startswith(("//", "#[")))


def python_nodes():
    for path in sorted((ROOT / "puluc-py/python").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield path, node


def is_error(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "").lower().endswith("error")


def kinds_in_source():
    """Each kind, with the names of the details that are written beside it."""
    core = rust("puluc-core/src")
    for body in re.findall(r"reasons! \{(.*?)\n\}", core, re.DOTALL):
        for kind, fields in re.findall(KIND + r": [A-Z]\w*(?: \{(.*?)\})?\s+=>", body):
            yield kind, re.findall(r"(\w+): ", fields)
    errors = rust("puluc-core/src/error")
    for body in re.findall(r"fn kind\(.*?\n    \}|const KINDS.*?;", errors, re.DOTALL):
        yield from ((kind, []) for kind in re.findall(KIND, body))
    for kind, fields in re.findall(rf"refuse!\(\s*\w+,\s*{KIND}(.*?);", rust("puluc-py/src"), re.S):
        yield kind, re.findall(r",\s*(\w+) = ", fields)
    for kind in re.findall(rf"new PulucError\(\s*{KIND}", rust("puluc-js/lib", "*.ts")):
        yield kind, []
    for _, node in python_nodes():
        if is_error(node):
            given = {it.arg: it.value for it in node.keywords if it.arg}
            if isinstance(kind := given.pop("kind", None), ast.Constant):
                yield kind.value, list(given)
    yield from ((it.kind, []) for it in (puluc.PulucError, *puluc.PulucError.__subclasses__()))


def test_the_page_lists_every_kind_and_no_other():
    page = (ROOT / "docs/errors.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z-]+)` \|(.*?)\|", page.partition("\n## Kinds")[2], re.MULTILINE)
    listed = {kind: set(re.findall(r"`(\w+)`", details)) for kind, details in rows}
    found = {}
    for kind, details in kinds_in_source():
        found.setdefault(kind, {}).update(dict.fromkeys(details))
    wanted = [
        f"| `{kind}` | {', '.join(f'`{name}`' for name in details)} | ... |"
        for kind, details in found.items()
        if kind not in listed or not listed[kind] >= details.keys()
    ]
    assert not wanted, "add these rows to docs/errors.md:\n" + "\n".join(wanted)
    assert not listed.keys() - found.keys(), "remove these rows from docs/errors.md"
    assert len(rows) == len(listed)


def test_every_error_raised_in_python_names_its_kind():
    """The command's errors are left out, since they are printed and reach no program."""
    classes = {it.__name__ for it in (puluc.PulucError, *puluc.PulucError.__subclasses__())}
    calls = [
        (f"{path.name}:{node.lineno}", any(it.arg == "kind" for it in node.keywords))
        for path, node in python_nodes()
        if is_error(node) and node.func.id in classes and path.parent.name != "_cli"
    ]
    assert calls and not [place for place, has_kind in calls if not has_kind]


def blocked(_=None):
    Puluc().parse("side=0 pending=3 hands=4,5 piles=3:A").after("enter")


@pytest.mark.parametrize(
    ("call", "kind", "details"),
    [
        (blocked, "own-pile", {"space": 3}),
        (lambda: Puluc(road=99), "bad-value", {"option": "road", "given": 99, "maximum": 32}),
        (lambda: Puluc(road=float("nan")), "bad-value", {"given": "NaN"}),
        (lambda: Puluc(road=[9]), "wrong-type", {"option": "road", "given": [9]}),
        (lambda: Puluc(raod=9), "unknown-option", {"option": "raod", "suggestion": "road"}),
        (lambda: Puluc().parse("side=0 hands=4,5 piles=12:A"), "off-road", {"maximum": 9}),
        (lambda: Puluc().start(1).undo(), "nothing-to-undo", {}),
        (lambda: puluc.solve(puluc.BougeShodra()), "not-solvable", {"game": "bouge-shodra"}),
        (lambda: puluc.grid(SMALL, road=[]), "missing", {"name": "road"}),
        (lambda: puluc.grid(SMALL, road=range(10**6)), "too-long", {"maximum": 100_000}),
        (lambda: sweep([SMALL], 0), "out-of-range", {"name": "games", "given": 0, "minimum": 1}),
        (lambda: sweep([SMALL], 10**5000), "out-of-range", {"maximum": 10**15}),
        (lambda: sweep([SMALL], agents=("gredy", "best")), "unknown-agent", {"given": "gredy"}),
        (lambda: sweep([SMALL], start="side=2"), "wrong-form", {"name": "side"}),
    ],
)
def test_an_error_has_a_kind_and_plain_details_that_a_copy_keeps(call, kind, details):
    with pytest.raises((puluc.PulucError, TypeError)) as caught:
        call()
    error = caught.value
    assert error.kind == kind and error.details.items() >= details.items()
    assert json.loads(json.dumps(error.details, allow_nan=False)) == error.details
    for twin in (pickle.loads(pickle.dumps(error)), copy.deepcopy(error)):
        assert (type(twin), twin.args, vars(twin)) == (type(error), error.args, vars(error))


def test_a_checkpoint_names_its_file_and_what_differs(tmp_path):
    path = tmp_path / "sweep.jsonl"
    sweep([SMALL], 5, 1, checkpoint=path)
    with pytest.raises(puluc.FormatError) as caught:
        sweep([SMALL], 6, 1, checkpoint=path)
    assert caught.value.kind == "other-sweep"
    assert caught.value.details == {"name": "games", "given": 5, "expected": 6, "path": str(path)}


def test_a_kind_comes_back_from_another_process():
    with (
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
        pytest.raises(puluc.IllegalActionError) as caught,
    ):
        pool.submit(puluc.State.after, Puluc().initial_state(), 9).result()
    assert (caught.value.kind, caught.value.details["legal"]) == (
        "impossible-throw",
        [2, 3, 4, 5],
    )
