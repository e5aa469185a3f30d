"""The compiled kernels, and the code that builds and calls them."""
