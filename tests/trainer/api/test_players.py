import pytest

from solver.game.errors import InputError
from tests.trainer.web.driving import RECORD
from trainer.api import play, players, sharing, terms
from trainer.api.review import kept_reviews
from trainer.backup import transfer

ANN = "like Ann (calls -0.25 cards +0.5)"


def test_a_saved_name_is_written_out_and_an_unknown_one_is_explained(ask):
    ask(players.save, name="Ann", style=ANN.replace("Ann", "Player 2"))
    found = ask(terms.describe, table="partner ann, left Cy")
    assert found["table"] == f"partner {ANN}"
    assert found["dropped"] == ["'left Cy' was left out. 'left cy' names no style."]
    assert "a partner like Ann" in ask(play.start, table="partner Ann")["terms"]
    with pytest.raises(InputError, match="The saved players are: Ann"):
        ask(play.start, table="partner Cy")


@pytest.mark.parametrize("fields", [{"style": "club"}, {"style": f"partner {ANN}"}, {"name": " "}, {"style": 3}])
def test_only_a_scouted_player_with_a_name_is_saved(ask, fields):
    with pytest.raises(InputError):
        ask(players.save, **{"name": "Ann", "style": ANN} | fields)
    assert ask(players.listed) == {"players": []}


def test_a_review_at_their_table_is_shared_and_exported_though_they_are_not_saved(ask, context):
    ask(kept_reviews.add_file, review="one", content=RECORD)
    ask(kept_reviews.set_table, review="one", players={"Player 2": ANN})
    seats = ask(kept_reviews.open_review, review="one")["seats"]
    assert {"label": "Player 2", "style": ANN} in seats
    link = ask(sharing.open_game, record=ask(sharing.game_post, review="one", number=0)["record"])
    assert ask(kept_reviews.open_review, review=link["id"])["seats"] == seats
    assert len(transfer.unpack(transfer.pack(transfer.take_copy(context.progress))).reviews) == 2
