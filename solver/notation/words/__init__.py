"""Cards, seats, bids, scores and rules as people write them, for every reader."""
