import ast
import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import llvmlite.binding as llvm
import numpy as np
import pytest

from solver.kernels import libraries
from solver.kernels.layout import DealState, Ending
from solver.kernels.libraries import SOURCES, open_solver
from solver.kernels.network.layout import Sizes
from solver.kernels.packing import NARROW
from solver.native import cache, library
from solver.native.backend import BuildError
from solver.native.library import Library

ROOT = Path(__file__).parents[3]
ANALYZE = ["-m", "trainer.cli", "analyze", "--seat", "1", "--hand", "JS JC 9S AH TD", "--up", "QS", "--json"]

SOLVER = open_solver(NARROW)


@pytest.mark.long
def test_a_read_only_install_compiles_once_and_then_starts_without_numba(tmp_path, engine, monkeypatch):
    install, larger = tmp_path / "install", engine.model.library.file_name
    built = cache.read(larger)
    monkeypatch.setenv("EUCHRE_CACHE", str(tmp_path / "cache"))
    cache.store(larger, built)  # it is enough to compile the smaller library
    for package in ("solver", "puzzles", "trainer"):
        shutil.copytree(ROOT / package, install / package, ignore=shutil.ignore_patterns("__pycache__"))
    paths = sorted([install, *install.rglob("*")])
    for path in paths:
        path.chmod(0o555)
    environment = os.environ | {"PYTHONPATH": str(install), "PYTHONDONTWRITEBYTECODE": "1"}

    def run(*options):
        command = [sys.executable, *options, *ANALYZE]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)

    try:
        first, second = run(), run("-X", "importtime")
        assert sorted([install, *install.rglob("*")]) == paths  # permissions alone would not stop root
    finally:
        for path in paths:
            path.chmod(0o755)
    assert "Compiling" in first.stderr
    assert "Compiling" not in second.stderr
    assert "llvmlite" in second.stderr
    assert "numba" not in second.stderr
    assert '"best"' in first.stdout
    assert first.stdout == second.stdout


def test_damaged_code_is_not_loaded(tmp_path, monkeypatch):
    monkeypatch.setenv("EUCHRE_CACHE", str(tmp_path / "cache"))
    cache.store("code", b"machine code")
    assert cache.read("code") == b"machine code"
    (stored,) = (tmp_path / "cache").iterdir()
    stored.write_bytes(stored.read_bytes()[:-1])
    assert cache.read("code") is None


@pytest.mark.parametrize("changed", ["kernels/bits.py", "kernels/network/policy.py", "game/rules.py", "native/simd.py"])
def test_a_change_of_source_asks_for_new_code(tmp_path, changed):
    root = SOURCES[-1].parent
    for folder in ("game", "kernels", "native"):
        shutil.copytree(root / folder, tmp_path / folder)
    sources = [tmp_path / source.relative_to(root) for source in SOURCES]
    assert Library(SOLVER.module, sources, SOLVER.constants).file_name == SOLVER.file_name
    with (tmp_path / changed).open("a") as source:
        source.write("#")
    assert Library(SOLVER.module, sources, SOLVER.constants).file_name != SOLVER.file_name


def test_a_change_of_constant_or_compiler_asks_for_new_code(monkeypatch):
    names = [SOLVER.file_name, Library(SOLVER.module, SOURCES, {"first": 128}).file_name]
    assert all(version(package).encode() in cache.compilers() for package in ("numba", "llvmlite"))
    monkeypatch.setattr(cache, "compilers", lambda: b"a later Numba")
    assert len({*names, Library(SOLVER.module, SOURCES, SOLVER.constants).file_name}) == 3


@pytest.mark.parametrize(
    ("library", "wrapper"),
    [
        (SOLVER, libraries.Solver),
        (libraries.sampling(Sizes()), libraries.Sampling),
        (libraries.self_play(Sizes()), libraries.SelfPlay),
        (libraries.plain_rollouts(Sizes()), libraries.PlainRollouts),
    ],
)
def test_each_typed_wrapper_says_what_its_kernels_take(library, wrapper):
    def takes(function):
        return [(each.arg, ast.unparse(each.annotation) == "int") for each in function.args.args]

    def exports(module):
        for node in ast.parse((ROOT / f"{module.replace('.', '/')}.py").read_text(encoding="utf-8")).body:
            if isinstance(node, ast.FunctionDef) and "export" in "".join(map(ast.unparse, node.decorator_list)):
                yield node.name, takes(node)
            elif isinstance(node, ast.ImportFrom) and any(alias.asname == alias.name for alias in node.names):
                yield from exports(node.module)

    methods = {name: method for name, method in vars(wrapper).items() if not name.startswith("_")}
    declared = {
        name: [(parameter, kind is int) for parameter, kind in method.__annotations__.items()][:-1]
        for name, method in methods.items()
    }
    assert declared == dict(exports(library.module))


def test_the_engine_runs_where_nothing_can_be_cached(tmp_path, monkeypatch):
    built = cache.read(SOLVER.file_name)
    (tmp_path / "file").touch()
    monkeypatch.setenv("EUCHRE_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(library, "_build", lambda libraries: [built])
    assert Library(SOLVER.module, SOURCES, SOLVER.constants).kernels.judge_endings(Ending.new(0), 0) == 0


def test_a_failed_compile_says_why():
    with pytest.raises(BuildError, match="No module named"):
        library.load(Library("no_such_kernels", SOURCES))


def test_a_failed_link_says_why():
    heading, _, code = cache.read(SOLVER.file_name).partition(b"\n")
    for built, cause in [
        (heading + b"\nno code", "not machine code"),
        (heading.replace(b"count_deals", b"count_meals") + b"\n" + code, "lacks count_meals"),
    ]:
        with pytest.raises(BuildError, match=cause):
            Library(SOLVER.module, SOURCES, SOLVER.constants).link(built)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (("count_tricks", DealState.new()), "array of Ending as ending"),
        (("count_tricks", 0), "array of Ending"),
        (("count_tricks",), "takes 1 arguments, not 0"),
        (("judge_endings", Ending.new(4)[::2], 2), "contiguous"),
        (("judge_endings", Ending.new(), 1.0), "integer as total"),
        (
            ("count_deals", np.zeros(20, np.int32), 0, np.zeros(24, int), Ending.new(), np.zeros(1, int)),
            "int64 as cards",
        ),
    ],
)
def test_a_wrong_call_is_an_error_and_no_crash(call, complaint):
    with pytest.raises(TypeError, match=complaint):
        getattr(SOLVER.kernels, call[0])(*call[1:])


@pytest.mark.skipif(not llvm.get_process_triple().startswith("x86_64-unknown-linux"), reason="reads x86 assembly")
def test_the_networks_compile_to_vector_multiply_adds(engine, tmp_path):
    if not shutil.which("objdump"):
        pytest.skip("objdump is not installed")
    (tmp_path / "code.o").write_bytes(cache.read(engine.model.library.file_name).partition(b"\n")[2])
    assembly = subprocess.run(["objdump", "-d", tmp_path / "code.o"], capture_output=True, text=True, check=True).stdout
    assert "pmaddwd" in assembly or "vpdpwssd" in assembly
