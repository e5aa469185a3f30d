"""The sentences that both the terminal and the browser show, as plain text."""
