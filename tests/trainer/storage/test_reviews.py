from trainer.storage.reviews import ReviewStore


def test_the_newest_review_is_listed_first(tmp_path):
    store = ReviewStore(tmp_path)
    for review, day in (("a", 2), ("b", 3), ("c", 1)):
        with store.editing(review, f"2027-03-0{day}T12:00:00+00:00"):
            pass
    assert [review for review, _ in store.listed()] == ["b", "a", "c"]
