"""The lessons, and how well the player knows them."""
