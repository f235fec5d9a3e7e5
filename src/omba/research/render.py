"""A game as an RGB picture: the board that notebooks show, and under it the die and the caption."""

import xml.etree.ElementTree as ET
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from omba.game.svg import BOARD_HEIGHT, INK, SOFT_INK, WATER, WIDTH
from omba.research.episode import Episode
from omba.research.extras import from_extra

with from_extra("pettingzoo"):
    import pygame

# Lengths are in the SVG's units. In pixels, both sides are multiples of 16, as video encoders like.
_SCALE = 2
_HEIGHT = 416
_DIE, _DIE_LEFT, _DIE_TOP = 40, 19, 366
_CAPTION_LEFT, _HEADLINE_BASE, _RESERVES_BASE = 70, 383, 400
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
_FONT_PIXELS = 1.45 * _SCALE  # pygame shrinks its own font to 11/16 of the size that is asked for.


def frame(episode: Episode) -> NDArray[np.uint8]:
    """Rows of pixels from the top. It needs no display and none of the system's fonts."""
    pygame.font.init()
    canvas = pygame.Surface((WIDTH * _SCALE, _HEIGHT * _SCALE), depth=32)
    canvas.fill(WATER)
    board = episode.position._repr_svg_()
    _paste(canvas, board, 0, 0)
    # pygame draws an SVG's shapes, but not its text. The SVG's own caption knows nothing of the roll.
    for label in ET.fromstring(board).iterfind("{*}text"):
        x, y, size = (float(label.attrib[name]) for name in ("x", "y", "font-size"))
        if y < BOARD_HEIGHT:
            _write(canvas, label.text or "", x, y, size, label.attrib["fill"], label.get("text-anchor", "start"))
    headline, _, reserves = episode.caption().partition(". ")
    if episode.roll:
        _paste(canvas, _die(episode.roll), _DIE_LEFT, _DIE_TOP)
        _write(canvas, headline, _CAPTION_LEFT, _HEADLINE_BASE, 16, INK)
        _write(canvas, reserves.rstrip("."), _CAPTION_LEFT, _RESERVES_BASE, 10, SOFT_INK)
    else:
        _write(canvas, headline.rstrip("."), WIDTH / 2, _DIE_TOP + 26, 16, INK, "middle")
    return np.ascontiguousarray(pygame.surfarray.array3d(canvas).swapaxes(0, 1), np.uint8)


def _die(roll: int) -> str:
    pips = "".join(f'<circle cx="{1 + pip % 3}" cy="{1 + pip // 3}" r=".36" fill="#FFF"/>' for pip in _PIPS[roll])
    face = f'<rect width="4" height="4" rx=".9" fill="{INK}"/>'
    return f'<svg width="{_DIE}" height="{_DIE}" viewBox="0 0 4 4">{face}{pips}</svg>'


def _paste(canvas: pygame.Surface, drawing: str, x: int, y: int) -> None:
    root = ET.fromstring(drawing)
    size = [int(root.attrib[side]) * _SCALE for side in ("width", "height")]
    canvas.blit(pygame.image.load_sized_svg(BytesIO(drawing.encode()), size), (x * _SCALE, y * _SCALE))


def _write(
    canvas: pygame.Surface, words: str, x: float, baseline: float, size: float, colour: str, anchor: str = "start"
) -> None:
    font = pygame.font.Font(None, round(size * _FONT_PIXELS))
    line = font.render(words, True, colour)
    canvas.blit(line, (x * _SCALE - _ANCHORS[anchor] * line.get_width(), baseline * _SCALE - font.get_ascent()))
