"""The whole browser product as static files. `build` writes them, and `desk` answers the page from inside them."""
