"""The whole browser product as static files. `build` writes them, and `worker` answers the page from inside them."""
