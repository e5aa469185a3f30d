"""The networks that bid and play from one seat, their weights, and their training."""
