"""The networks: what they are shown, and running them."""
