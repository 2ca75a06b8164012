"""The frameworks are optional."""

import importlib
import re
import subprocess
import sys

import pytest


def test_importing_puluc_loads_no_framework():
    code = "import puluc, sys; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "puluc" in loaded
    optional = {"dask", "gymnasium", "matplotlib", "open_spiel", "pandas", "pettingzoo", "pyspiel"}
    assert not loaded & (optional | {"pyarrow"})


@pytest.mark.parametrize(
    ("extra", "missing"),
    [
        ("gymnasium", "gymnasium"),
        ("pettingzoo", "pettingzoo"),
        ("pettingzoo", "gymnasium"),
        ("openspiel", "pyspiel"),
    ],
)
def test_a_missing_framework_names_the_extra(extra, missing, monkeypatch):
    monkeypatch.delitem(sys.modules, f"puluc.{extra}", raising=False)
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(ModuleNotFoundError, match=re.escape(f'"puluc[{extra}]"')) as caught:
        importlib.import_module(f"puluc.{extra}")
    assert caught.value.name == missing
