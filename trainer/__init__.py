"""Review, practice and progress. `cli` is the front in a terminal; `web` is the one in a browser, and asks `api`."""
