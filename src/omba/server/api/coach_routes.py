"""The page's routes for learning. They may change with it."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from omba.app import requests
from omba.app.coach import answers, practice
from omba.app.encoding import to_json
from omba.coach.progress import Progress
from omba.coach.puzzles import Grade
from omba.server.api.long_work import UNBUFFERED, LongRoute
from omba.server.api.problems import documented
from omba.server.api.routes import answer
from omba.server.api.services import services
from omba.server.rates import rate

LARGEST_SEED = 2**53 - 1
"""The page's numbers are whole up to here."""

_REFUSALS = documented("too_often", "invalid", "busy")
_LINES = "application/x-ndjson"
_PARTS: dict[str, Any] = {"content": {_LINES: {"schema": {"$ref": "#/components/schemas/ReviewPart"}}}}
_BYTES = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}

router = APIRouter(prefix="/api/page", route_class=LongRoute)


@router.post("/analysis", responses=_REFUSALS)
@rate("analyses")
async def analysis(request: Request, body: requests.AnalysisRequest) -> answers.PositionAnalysis:
    """Everyone's chances before the roll, and the moves of each face that can stand."""
    return await services(request).coaching.analysis(body)


@router.post("/hint", responses=_REFUSALS)
@rate("analyses")
async def hint(request: Request, body: requests.HintRequest) -> answers.Hint:
    """The best move for a roll, and why."""
    return await services(request).coaching.hint(body)


@router.post("/verdict", responses=_REFUSALS)
@rate("analyses")
async def verdict(request: Request, body: requests.VerdictRequest) -> answers.Verdict:
    """What a move would give away, and whether it deserves a second look."""
    return await services(request).coaching.verdict(body)


@router.get("/puzzle", responses=_REFUSALS)
@rate("analyses")
async def puzzle(request: Request, grade: Grade, seed: Annotated[int, Query(ge=0, le=LARGEST_SEED)]) -> answers.Puzzle:
    """A grade and a seed always give the same puzzle."""
    return await services(request).coaching.puzzle(grade, seed)


@router.get("/daily", responses=_REFUSALS)
@rate("analyses")
async def daily(request: Request, date: Annotated[str, Query(examples=["2027-03-09"])]) -> answers.DailyPuzzle:
    """The puzzle of a date, which is the same on every host."""
    return await services(request).coaching.daily(date)


@router.post("/saved", responses=_REFUSALS)
@rate("analyses")
async def check_saved(request: Request, body: requests.SavedParts) -> list[answers.SavedFault]:
    """The first of these parts of a saved file that can't be restored, if there is one."""
    return await services(request).coaching.check_saved(body)


@router.post("/mistake", responses=_REFUSALS)
@rate("analyses")
async def mistake(request: Request, body: practice.MistakeRequest) -> answers.Puzzle:
    """A decision as a puzzle, turned or mirrored in another way at each try."""
    return await services(request).coaching.mistake(body)


@router.post("/schedule", responses=_REFUSALS)
@rate(None)
async def schedule(request: Request, body: practice.TryRequest) -> practice.Memory:
    """When a mistake that has just been tried comes back."""
    return await services(request).coaching.schedule(body)


@router.post("/fresh", responses=_REFUSALS)
@rate("analyses")
async def fresh(request: Request, body: practice.FreshRequest) -> practice.FreshPuzzle:
    """A puzzle that the player has not seen, at the grade that their results call for."""
    return await services(request).coaching.fresh(body)


@router.post("/record", response_model=answers.OpenedRecord, responses=_REFUSALS, openapi_extra={"requestBody": _BYTES})
@rate("analyses")
async def open_record(request: Request) -> Response:
    """Read a record's bytes, however it was saved. One that is wrong, or too long to review, is refused."""
    return answer(await services(request).coaching.open_record(await request.body()))


@router.post("/review", response_class=StreamingResponse, responses={200: _PARTS, **_REFUSALS})
@rate("analyses")
async def review(request: Request, body: requests.ReviewRequest) -> StreamingResponse:
    """A ReviewPart on each line, as soon as it is known. The work stops if the reader goes."""
    parts = await services(request).coaching.review(body)
    return StreamingResponse((f"{to_json(part)}\n" async for part in parts), headers=UNBUFFERED, media_type=_LINES)


@router.post("/merit", responses=_REFUSALS)
@rate("analyses")
async def merit(request: Request, body: requests.MeritRequest) -> answers.Merit:
    """A player's best move in the games of a match, and the stars that their play earned."""
    return await services(request).coaching.merit(body)


@router.post("/assess", responses=_REFUSALS)
@rate("analyses")
async def assess(request: Request, body: requests.AssessRequest) -> answers.Assessment:
    """What a game adds to a player's training record, and their mistakes in it."""
    return await services(request).coaching.assess(body)


@router.post("/progress", responses=_REFUSALS)
@rate("analyses")
async def progress(request: Request, body: requests.ProgressRequest) -> Progress:
    """What the sums of a player's assessments say."""
    return await services(request).coaching.progress(body)
