"""A game among people: seats, tokens, dice, and their storage."""
