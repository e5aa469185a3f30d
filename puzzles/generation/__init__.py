"""Making and checking the bank and the course's data."""
