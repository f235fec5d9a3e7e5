"""How the page calls a worker: an operation's name and its arguments in, and JSON out."""

import json
from collections.abc import Awaitable, Callable

from omba.app.encoding import to_json
from omba.app.play import CreatedTable
from omba.app.problems import problem_of
from omba.game import OmbaError
from omba.tables.refusals import Code, RefusalError

Call = Callable[..., Awaitable[str]]
LoadEngine = Callable[[], Awaitable[bool]]
"""Fetches NumPy and the kernels, once, and says whether they are there."""


def calls_to(operations: object) -> Call:
    """Arguments come as a JSON list, and after it whatever JSON can't hold. The answer has a value or a problem."""

    async def call(name: str, arguments: str, *others: object) -> str:
        try:
            value = await getattr(operations, name)(*json.loads(arguments), *others)
        except (RefusalError, OmbaError) as error:
            return f'{{"problem":{to_json(problem_of(error))}}}'
        return f'{{"value":{to_json(value.answer if isinstance(value, CreatedTable) else value)}}}'

    return call


async def require_engine(load: LoadEngine) -> None:
    if not await load():
        raise RefusalError(Code.NOT_LOADED, "The engine has yet to be downloaded.")
