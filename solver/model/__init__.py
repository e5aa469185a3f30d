"""What the engine has learned: the networks and match equity, with their identity."""
