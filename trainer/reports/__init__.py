"""Charts, grids and sheets, laid out for any front to draw."""
