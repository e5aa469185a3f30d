"""The rules of euchre in plain Python. Nothing here imports the rest of the project."""
