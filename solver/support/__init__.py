"""Files and threads, for every layer."""
