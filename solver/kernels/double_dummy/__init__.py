"""The exact search with every card face up."""
