"""Binary EGN goes wherever a record does, and EGN is written over its earlier self."""

import json

import pytest

from tests.packing import egnb
from tests.records import PLAYED, egn
from tests.trainer.cli.running import QUICK, run, run_json


@pytest.mark.parametrize("is_expanded", [False, True])
def test_from_a_file_a_folder_and_standard_input(tmp_path, is_expanded):
    (path := tmp_path / "night.egnb").write_bytes(egnb(egn(), is_expanded))
    plain = run("convert", input=egn()).stdout
    assert run("convert", path).stdout == run("convert", input=path.read_bytes()).stdout == plain
    (tmp_path / "night.egn").write_text(egn())
    document = run_json("review", tmp_path, "--seat", "N", *QUICK)
    assert [game["score"] for game in document["games"]] == [[0, 2]] and "counted once" in document["notes"][0]


def test_a_binary_file_is_not_written_over(tmp_path, save):
    (path := tmp_path / "night.egnb").write_bytes(egnb(egn()))
    run("convert", save(egn()), "--to", "egn", "-o", path, status=2)
    assert path.read_bytes() == egnb(egn())
    assert "as text" in run("convert", path, "-o", tmp_path / "copy.egnb").stderr


@pytest.mark.parametrize(("final", "status"), [([6, 9], 0), ([6, 10], 2)])
def test_an_unfinished_game_replaces_a_copy_whose_final_score_is_just_its_sum(tmp_path, save, final, status):
    document = json.loads(run("convert", save(PLAYED), "--to", "egn").stdout)
    document["metadata"]["finalScore"] = final
    run("convert", save(PLAYED), "-o", save(json.dumps(document), "old.egn"), status=status)
