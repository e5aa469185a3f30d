import os
import shutil
import subprocess
import sys
from pathlib import Path

import llvmlite.binding as llvm
import pytest

from solver.native import library as native

ROOT = Path(__file__).parents[3]
ANALYZE = ["-m", "trainer.cli", "analyze", "--seat", "1", "--hand", "JS JC 9S AH TD", "--up", "QS", "--json"]


def test_a_read_only_install_compiles_once_and_then_starts_without_numba(tmp_path):
    install, cache = tmp_path / "install", tmp_path / "cache"
    for package in ("solver", "puzzles", "trainer"):
        shutil.copytree(ROOT / package, install / package, ignore=shutil.ignore_patterns("__pycache__"))
    paths = sorted([install, *install.rglob("*")])
    for path in paths:
        path.chmod(0o555)
    environment = os.environ | {"PYTHONPATH": str(install), "EUCHRE_CACHE": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}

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


def test_damaged_or_outdated_code_is_not_loaded(tmp_path, monkeypatch):
    code = native.SOLVING._cached()
    monkeypatch.setenv("EUCHRE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(native, "_PACKAGE", shutil.copytree(ROOT / "solver", tmp_path / "solver"))
    library = native.Library("solving")
    library._store(code)
    assert library.is_compiled
    (stored,) = (tmp_path / "cache").iterdir()
    stored.write_bytes(stored.read_bytes()[:-1])
    assert not library.is_compiled
    library._store(code)
    with (tmp_path / "solver/kernels/bits.py").open("a") as callee:
        callee.write("\n")
    assert not library.is_compiled


def test_the_engine_runs_where_nothing_can_be_cached(tmp_path, monkeypatch):
    code = native.SOLVING._cached()
    (tmp_path / "file").touch()
    monkeypatch.setenv("EUCHRE_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(native, "_build", lambda modules: [code])
    assert native.Library("solving")("judge_endings", 0, 0) == 0


def test_a_failed_compile_says_why():
    with pytest.raises(native.BuildError, match="No module named"):
        native.load(native.Library("no_such_kernels"))


@pytest.mark.skipif(not llvm.get_process_triple().startswith("x86_64-unknown-linux"), reason="reads x86 assembly")
def test_the_networks_compile_to_vector_multiply_adds(tmp_path):
    if not shutil.which("objdump"):
        pytest.skip("objdump is not installed")
    (tmp_path / "code.o").write_bytes(native.SAMPLING._cached())
    assembly = subprocess.run(["objdump", "-d", tmp_path / "code.o"], capture_output=True, text=True, check=True).stdout
    assert "pmaddwd" in assembly or "vpdpwssd" in assembly
