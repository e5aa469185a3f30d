"""Imports run down the layers and never back, and the fronts know only the engine's facade."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
SOLVER_LAYERS = "game support notation native kernels model analysis teaching charts players training engine calls"
LAYERS = [*(f"solver.{name}" for name in SOLVER_LAYERS.split()), "puzzles", "trainer"]
# Plain values and words, with no engine behind them.
FOR_FRONTS = (
    *("solver.engine", "solver.game", "solver.notation", "solver.support", "solver.analysis.verdict"),
    *("solver.teaching.reasons", "solver.teaching.themes", "solver.teaching.explanation"),
    *("solver.teaching.principles", "solver.teaching.scene", "solver.teaching.figures"),
    *("solver.charts.chart", "solver.charts.spot", "solver.players.terms", "solver.analysis.solution"),
)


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
    assert [edge for edge in fronts if edge[1].startswith("solver.") and not edge[1].startswith(FOR_FRONTS)] == []
