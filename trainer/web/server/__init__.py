"""`euchre serve`."""
