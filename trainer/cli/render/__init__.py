"""Drawing for a terminal. All of this loads rich."""
