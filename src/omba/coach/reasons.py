"""Why the best move is best, in facts that a player can check on the board."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from omba.engine import Analysis
from omba.engine.scores import free_cubes, safe_face_count, safety
from omba.game import FACES, Move, Position, Seat, Square

ReasonCode = Literal[
    "no_safe_face",
    "covers_last_free",
    "blocks_entrance",
    "fewer_faces",
    "covers",
    "safer",
    "frees_own",
    "spares_own",
    "keeps_covered",
    "out_of_reach",
    "keeps_blocking",
    "less_danger",
    "takes_aim",
    "more_moves",
    "strikes_next",
    "only_move",
    "all_equal",
    "no_plain_reason",
]

CLEARLY_WORSE = 0.01
CLEARLY_WORSE_BY_ESTIMATE = 0.02
FEW_FACES = 4
"""A risk on five faces is too high to be offered as a reason."""


@dataclass(frozen=True, slots=True)
class Reason:
    code: ReasonCode
    seat: Seat | None = None
    square: Square | None = None
    count: int | None = None
    other: int | None = None


class _Option(NamedTuple):
    move: Move
    after: Position


class _Claim(NamedTuple):
    """Something true of the best move, and the clearly worse moves that fall short of it, the best of them first."""

    reason: Reason
    beats: list[_Option]


def reasons(position: Position, roll: int, analysis: Analysis) -> tuple[Reason, ...]:
    """One or two reasons for the first move of the roll's analysis, or none if the roll has no move."""
    if len(analysis.moves) < 2:
        return (Reason("only_move"),) if analysis.moves else ()
    if not (worse := clearly_worse(position, analysis)):
        return (Reason("all_equal"),)
    comparison = _compare(position, roll, analysis.moves[0].move, worse)
    claims: list[_Claim] = []
    # A weaker kind of reason is called on only when the stronger ones don't suffice.
    for more in (comparison.claims(), comparison.prospects(), comparison.mobility(), comparison.next_turn()):
        claims += (claim for claim in more if claim.beats)
        if found := _strongest_claims(claims, comparison.worse):
            return found
    return (Reason("no_plain_reason"),)


def clearly_worse(position: Position, analysis: Analysis) -> list[Move]:
    """The best of them first."""
    enough = analysis.chances[position.turn] - (CLEARLY_WORSE if analysis.exact else CLEARLY_WORSE_BY_ESTIMATE)
    return [rated.move for rated in analysis.moves if rated.chances[position.turn] <= enough]


def has_simple_reason(position: Position, roll: int, analysis: Analysis) -> bool:
    """Whether something that the best move does at once explains it. This decides which puzzle a seed gives."""
    comparison = _compare(position, roll, analysis.moves[0].move, clearly_worse(position, analysis))
    deeds = [claim for claim in comparison.claims() if claim.beats and claim.reason.code != "spares_own"]
    return bool(_strongest_claims(deeds, comparison.worse))


def reasons_against(position: Position, roll: int, best: Move, other: Move) -> list[Reason]:
    """Everything that is true of the best move and not of the other."""
    return [claim.reason for claim in _compare(position, roll, best, [other]).claims() if claim.beats]


def _compare(position: Position, roll: int, best: Move, worse: list[Move]) -> "_Comparison":
    first, *rest = (_Option(move, position.play(roll, move)) for move in (best, *worse))
    return _Comparison(position, first, rest)


def _strongest_claims(claims: list[_Claim], worse: list[_Option]) -> tuple[Reason, ...]:
    """The claim that beats the most moves, and one that adds to it. None, if together they miss most of them."""
    if not claims:
        return ()
    first = max(claims, key=lambda claim: (claim.reason.code == "no_safe_face", len(claim.beats)))
    others = [claim for claim in claims if claim.reason.code != first.reason.code]

    def together(claim: _Claim) -> int:
        return len({*first.beats, *claim.beats})

    completing = [claim for claim in others if _is_cause_and_effect(first.reason, claim.reason)]
    if first.reason.code == "no_safe_face":
        return (first.reason, *(claim.reason for claim in completing[:1]))
    adding = [claim for claim in others if together(claim) > len(first.beats)]
    second = max(adding or completing or [first], key=together)
    if 2 * together(second) < len(worse):
        return ()
    return (first.reason,) if second is first else (first.reason, second.reason)


def _is_cause_and_effect(one: Reason, another: Reason) -> bool:
    codes = {one.code, another.code}
    causes, effects = {"covers_last_free", "blocks_entrance", "covers"}, {"no_safe_face", "fewer_faces"}
    return one.seat is another.seat and bool(codes & causes and codes & effects)


@dataclass(frozen=True, slots=True)
class _Comparison:
    position: Position
    best: _Option
    worse: list[_Option]

    def claims(self) -> Iterator[_Claim]:
        """The plainest come first, and the next seat before the others, since that order settles ties."""
        seats = self.position.seats
        at = seats.index(self.position.turn)
        yield from self._sparing()
        for rival in seats[at + 1 :] + seats[:at]:
            yield from self._blocking(rival)
            yield from self._covering(rival)
            yield from self._narrowing(rival)
            yield from self._holding(rival)
        yield from self._freeing()
        yield from self._safety()
        yield from self._distance()

    def prospects(self) -> Iterator[_Claim]:
        """What the move prepares or prevents."""
        mover, after = self.position.turn, self.best.after
        for rival in after.seats:
            if rival is not mover:
                yield from self._still_blocking(rival)
        yield from self._counting("less_danger", after.turn, lambda after: _endangering_faces(after, mover), -1)
        for rival in after.seats:
            if rival is not mover:
                yield from self._aiming(rival)

    def mobility(self) -> Iterator[_Claim]:
        mover = self.position.turn
        yield from self._counting("more_moves", None, lambda after: _move_count(replace(after, turn=mover)))

    def next_turn(self) -> Iterator[_Claim]:
        """Only in a duel does the turn come straight back."""
        if len(self.position.seats) == 2:
            yield from self._counting("strikes_next", self.best.after.turn, _unescapable_pairs)

    def _still_blocking(self, rival: Seat) -> Iterator[_Claim]:
        position, door = self.position, rival.entrance
        stays = _top(position, door) is position.turn and self.best.after.stacks[door] == position.stacks[door]
        if stays and position.reserve(rival) and not position.any_entrance:
            yield _Claim(Reason("keeps_blocking", rival), [one for one in self.worse if one.move.origin is door])

    def _aiming(self, rival: Seat) -> Iterator[_Claim]:
        mover = self.position.turn
        return self._counting("takes_aim", rival, lambda after: _covering_faces(replace(after, turn=mover), rival))

    def _counting(
        self, code: ReasonCode, seat: Seat | None, count: Callable[[Position], int], sign: int = 1
    ) -> Iterator[_Claim]:
        """A claim that the best move leaves more of something or, with a negative sign, less."""
        if beaten := self._with_more(lambda after: -sign * count(after)):
            yield _Claim(Reason(code, seat, count=count(self.best.after), other=count(beaten[0].after)), beaten)

    def _blocking(self, rival: Seat) -> Iterator[_Claim]:
        position, (move, after) = self.position, self.best
        needs_entrance = position.reserve(rival) and not position.any_entrance
        costs_faces = _is_at_risk(after, rival) and safe_face_count(after, rival) < safe_face_count(position, rival)
        if move.end is rival.entrance and needs_entrance and costs_faces:
            kinder = self._with_more(lambda after: safe_face_count(after, rival))
            yield _Claim(Reason("blocks_entrance", rival), [one for one in kinder if one.move.end is not move.end])

    def _covering(self, rival: Seat) -> Iterator[_Claim]:
        move, after = self.best
        if _top(self.position, move.end) is not rival:
            return
        kinder = self._with_more(lambda after: free_cubes(after, rival))
        if free_cubes(after, rival):
            elsewhere = [one for one in kinder if _top(self.position, one.move.end) is not rival]
            yield _Claim(Reason("covers", rival, move.end), elsewhere)
        elif free_cubes(self.position, rival) == 1:
            yield _Claim(Reason("covers_last_free", rival), [one for one in kinder if one.move.end is not move.end])

    def _narrowing(self, rival: Seat) -> Iterator[_Claim]:
        if _is_at_risk(self.best.after, rival):
            count = safe_face_count(self.best.after, rival)
            reason = Reason("fewer_faces", rival, count=count) if count else Reason("no_safe_face", rival)
            yield _Claim(reason, self._with_more(lambda after: safe_face_count(after, rival)))

    def _holding(self, rival: Seat) -> Iterator[_Claim]:
        kinder = self._with_more(lambda after: free_cubes(after, rival))
        for square in Square:
            stack = self.position.stacks[square]
            if stack[-2:] == (rival, self.position.turn) and self.best.after.stacks[square] == stack:
                leaving = [one for one in kinder if one.move.origin is square]
                yield _Claim(Reason("keeps_covered", rival, square), leaving)

    def _sparing(self) -> Iterator[_Claim]:
        def covers_own(option: _Option) -> bool:
            return option.after.stacks[option.move.end][-2:] == (self.position.turn,) * 2

        if not covers_own(self.best):
            yield _Claim(Reason("spares_own"), [one for one in self.worse if covers_own(one)])

    def _freeing(self) -> Iterator[_Claim]:
        mover, (move, after) = self.position.turn, self.best
        if move.origin is not None and _top(after, move.origin) is mover:
            tighter = self._with_more(lambda after: -free_cubes(after, mover))
            staying = [one for one in tighter if one.move.origin is not move.origin]
            yield _Claim(Reason("frees_own", square=move.origin), staying)

    def _safety(self) -> Iterator[_Claim]:
        mover = self.position.turn
        narrower = self._with_more(lambda after: -safe_face_count(after, mover))
        if riskier := [one for one in narrower if _is_at_risk(one.after, mover)]:
            count, other = safe_face_count(self.best.after, mover), safe_face_count(riskier[0].after, mover)
            yield _Claim(Reason("safer", count=count, other=other), riskier)

    def _distance(self) -> Iterator[_Claim]:
        mover, after = self.position.turn, self.best.after
        count = _covering_faces(after, mover)
        if count <= FEW_FACES and (nearer := self._with_more(lambda after: _covering_faces(after, mover))):
            other = _covering_faces(nearer[0].after, mover)
            yield _Claim(Reason("out_of_reach", after.turn, count=count, other=other), nearer)

    def _with_more(self, measure: Callable[[Position], int]) -> list[_Option]:
        """The worse moves that leave more of something than the best move does."""
        least = measure(self.best.after)
        return [option for option in self.worse if measure(option.after) > least]


def _top(position: Position, square: Square) -> Seat | None:
    stack = position.stacks[square]
    return stack[-1] if stack else None


def _is_at_risk(position: Position, seat: Seat) -> bool:
    return safety(position, seat) < 1


def _covering_faces(position: Position, seat: Seat) -> int:
    """With how many faces the mover could land on a cube of that seat."""
    return sum(any(_top(position, move.end) is seat for move in position.moves(face)) for face in FACES)


def _endangering_faces(position: Position, seat: Seat) -> int:
    """With how many faces the mover could leave that seat at risk of going out."""
    return sum(any(_is_at_risk(position.play(face, move), seat) for move in position.moves(face)) for face in FACES)


def _unescapable_pairs(position: Position) -> int:
    """After how many pairs of faces, the mover's and then the rival's, the most careful mover can be covered."""
    return sum(
        min((_covering_faces(position.play(face, move), position.turn) for move in position.moves(face)), default=0)
        for face in FACES
    )


def _move_count(position: Position) -> int:
    return sum(len(position.moves(face)) for face in FACES)
