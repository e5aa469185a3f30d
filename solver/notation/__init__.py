"""Reading and writing records: hand files, EGN and Trickster exports. `reader` takes any of them."""
