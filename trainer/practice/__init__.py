"""The daily puzzles, the quiz, the course, the game and the statistics, free of any terminal.

Every call takes the `Progress` and keeps nothing in memory, so any thread or process can carry on from another.
"""
