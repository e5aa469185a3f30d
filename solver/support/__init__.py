"""Files and threads, for every layer. It knows no euchre."""
