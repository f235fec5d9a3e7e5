def choose(position, roll):
    return 1 / 0
