"""What-if grids: one decision asked again at every score, up-card, seat or table."""
