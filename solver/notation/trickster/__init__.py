"""The text that Trickster Cards exports."""
