"""What a seat can tell of the cards that it cannot see.

sight     the position as that seat knows it, on turn or not, told in full or in part
counting  how many deals a statement is true of, exactly
weighed   deals with each clue's weight kept apart, so that any one can be left out
clues     what each bid and card changed, in words
reading   each other seat's trumps, voids and cards
odds      the chance of one statement
dealt     how often a kind of hand is dealt
"""
