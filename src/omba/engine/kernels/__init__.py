"""The rules again, compiled: a second implementation on purpose, tested against `omba.game`."""
