"""All that must be unguessable: ids, tokens and dice."""

import hashlib
import secrets
from collections.abc import Callable, Sequence

ID_LENGTH = 10
ID_ALPHABET = "34679acdefghjkmnpqrtuvwxy"
"""Without 0 o, 1 i l, 2 z, 5 s and 8 b, which look alike in one letter case or the other."""

Die = Callable[[Sequence[int]], int]
"""Picks one of the faces that can stand."""

fair_die: Die = secrets.choice


def new_id() -> str:
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(ID_LENGTH))


def is_id(text: str) -> bool:
    return len(text) == ID_LENGTH and not text.strip(ID_ALPHABET)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    """What is kept of a token. Tokens are long and random, so one fast hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()
