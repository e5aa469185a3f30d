"""Imports run down the layers and never back, and the fronts know only the engine's facade."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

from solver.kernels.libraries import SOURCES

ROOT = Path(__file__).parents[1]
LAYERS = [
    *(f"solver.{name}" for name in ["game", "support", "notation", "results", "native", "kernels", "model"]),
    *(f"solver.{name}" for name in ["analysis", "explain", "charts", "always", "players", "training", "engine"]),
    *("puzzles", "trainer"),
]
PLAIN = ("solver.game", "solver.notation", "solver.support")  # values and words, with no engine behind them
PUBLIC = {
    f"solver.{name}" for name in ["engine", "results", "explain", "explain.principles", "charts", "always", "players"]
}
MOST_FILES = 20


def imports():
    paths = [path for package in ("solver", "puzzles", "trainer") for path in (ROOT / package).rglob("*.py")]
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path for path in paths}
    graph = {}
    for module, path in modules.items():
        found = graph[module] = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names = (f"{node.module}.{alias.name}" for alias in node.names)
                found |= {name if name in modules else node.module for name in names}
        found.intersection_update(modules)
    return graph


GRAPH = imports()
EDGES = [(module, target) for module, targets in GRAPH.items() for target in targets]


def layer(module):
    return next(index for index, name in enumerate(LAYERS) if f"{module}.".startswith(f"{name}."))


def test_there_are_no_import_circles():
    assert len(list(TopologicalSorter(GRAPH).static_order())) == len(GRAPH) > 100


def test_imports_run_down_the_layers():
    assert [edge for edge in EDGES if "solver" not in edge and layer(edge[0]) < layer(edge[1])] == []


def test_native_code_knows_no_euchre():
    inside = ("solver.native", "solver.support.files")
    assert [edge for edge in EDGES if edge[0].startswith("solver.native") and not edge[1].startswith(inside)] == []


def test_fronts_use_the_facade():
    # The benchmarks time the engine's parts one by one.
    fronts = [edge for edge in EDGES if not edge[0].startswith(("solver", "trainer.bench"))]
    assert {target for _, target in fronts if target.startswith("solver.") and not target.startswith(PLAIN)} == PUBLIC


def test_kernels_import_nothing_that_their_cache_would_miss():
    reached, waiting = set(), {module for module in GRAPH if module.startswith("solver.kernels")}
    # These two load the code, and are no part of it.
    while waiting := waiting - reached - {"solver.kernels.libraries", "solver.native.library"}:
        reached |= waiting
        waiting = {target for module in waiting for target in GRAPH[module]}
    watched = tuple(".".join(path.relative_to(ROOT).with_suffix("").parts) for path in SOURCES)
    assert [module for module in reached if not module.startswith(watched)] == []


def test_no_folder_has_more_modules_than_it_can_show():
    folders = Counter(module.rpartition(".")[0] for module in GRAPH)
    assert [folder for folder, count in folders.items() if count > MOST_FILES] == []
