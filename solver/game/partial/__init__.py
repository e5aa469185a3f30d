"""What a hand told in part could have been, by the rules alone."""
