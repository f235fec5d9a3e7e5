"""A position as a picture. The board is seen from above and cubes from the front, so a stack keeps to its square."""

from omba.game.board import SIDE, SQUARES, Square
from omba.game.position_parser import Layout
from omba.game.seat import SEATS, Seat

WIDTH, BOARD_HEIGHT, _CAPTION_HEIGHT = 336, 358, 22
_LEFT, _TOP, _GAP = 23, 23, 4
_SQUARE_WIDTH, _SQUARE_HEIGHT = 94, 100
_CUBE_WIDTH, _CUBE_DEPTH, _TALLEST_FRONT, _TALLEST_STACK = 58, 32, 20, 54

INK, SOFT_INK, WATER, _QUAY, _GROUND = "#17252F", "#55636E", "#CBE2E6", "#B9AA8C", "#EFE6D2"
# The colours of a cube's top and of its front.
_PAINT = {
    Seat.S: ("#F2683C", "#C2431C"),
    Seat.W: ("#F7C948", "#C9971A"),
    Seat.N: ("#4C9BF0", "#2568B8"),
    Seat.E: ("#3CC49B", "#1C8C6B"),
}
_TERRAIN_PAINT = ("#B4B0A6", "#8A867C")
# A circle, a triangle, a square and a diamond, each about 2 across.
_SYMBOLS = {
    Seat.S: "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    Seat.W: "M0-1.1 1.1.9H-1.1z",
    Seat.N: "M-.9-.9H.9V.9H-.9z",
    Seat.E: "M0-1.2 1.2 0 0 1.2-1.2 0z",
}
# The centre, width and height of each entrance.
_PIERS = {
    Seat.S: (168, 346, 44, 24),
    Seat.W: (10, 177, 20, 44),
    Seat.N: (168, 10, 44, 20),
    Seat.E: (326, 177, 20, 44),
}


def svg(layout: Layout, title: str, caption: str) -> str:
    """A whole SVG document. It has no ids or styles, so that many can share a notebook."""
    height = BOARD_HEIGHT + _CAPTION_HEIGHT
    quay_width, quay_height = (SIDE * (side + _GAP) + _GAP for side in (_SQUARE_WIDTH, _SQUARE_HEIGHT))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}"',
        f' role="img" font-family="system-ui, sans-serif"><title>{title}</title>',
        _box(0, 0, WIDTH, height, WATER, 18),
        *(_pier(layout, seat) for seat in SEATS),
        _box(_LEFT - _GAP, _TOP - _GAP, quay_width, quay_height, _QUAY, 12),
        *(_square(layout, square) for square in SQUARES),
        _text(WIDTH / 2, height - 8, caption, 'font-size="10" text-anchor="middle"'),
        "</svg>",
    ]
    return "".join(parts)


def _pier(layout: Layout, seat: Seat) -> str:
    x, y, width, height = _PIERS[seat]
    if seat in layout.seats:
        return _box(x - width / 2, y - height / 2, width, height, _PAINT[seat][0], 4) + _symbol(seat, x, y, 4.5, INK)
    return _box(x - width / 2, y - height / 2, width, height, _QUAY, 4) if layout.any_entrance else ""


def _square(layout: Layout, square: Square) -> str:
    rank, file = divmod(square, SIDE)
    left = _LEFT + file * (_SQUARE_WIDTH + _GAP)
    top = _TOP + (SIDE - 1 - rank) * (_SQUARE_HEIGHT + _GAP)
    parts = [
        _box(left, top, _SQUARE_WIDTH, _SQUARE_HEIGHT, _GROUND, 8),
        _text(left + 4, top + _SQUARE_HEIGHT - 5, str(square), 'font-size="10"', SOFT_INK),
    ]
    if height := len(layout.stacks[square]):
        style = 'font-size="12" font-weight="700" text-anchor="end"'
        parts.append(_stack(layout, square, left + _SQUARE_WIDTH / 2, top + _SQUARE_HEIGHT - 9))
        parts.append(_text(left + _SQUARE_WIDTH - 2, top + 16, str(height), style))
    return "".join(parts)


def _stack(layout: Layout, square: Square, middle: float, ground: float) -> str:
    stack = layout.stacks[square]
    front = min(_TALLEST_FRONT, _TALLEST_STACK / len(stack))
    left = middle - _CUBE_WIDTH / 2
    parts = []
    for altitude, owner in enumerate(stack):
        top_paint, front_paint = _PAINT[owner] if owner in layout.seats else _TERRAIN_PAINT
        edge = ground - (altitude + 1) * front
        back = edge - _CUBE_DEPTH
        # Each seat's mark has a place of its own, so that buried cubes differ without colour.
        mark = left + 11 + 12 * SEATS.index(owner)
        parts += [
            _box(left, back, _CUBE_WIDTH, _CUBE_DEPTH + front, front_paint, 5, INK),
            _box(left + 0.5, back + 0.5, _CUBE_WIDTH - 1, _CUBE_DEPTH - 0.5, top_paint, 4.5),
            _symbol(owner, mark, edge + front / 2, min(3.6, front / 3), "#FFF"),
        ]
    return "".join([*parts, _symbol(stack[-1], middle, ground - len(stack) * front - _CUBE_DEPTH / 2, 8, INK)])


def _box(x: float, y: float, width: float, height: float, fill: str, radius: float, stroke: str = "none") -> str:
    size = f'width="{width:g}" height="{height:g}" rx="{radius:g}"'
    return f'<rect x="{x:g}" y="{y:g}" {size} fill="{fill}" stroke="{stroke}"/>'


def _symbol(seat: Seat, x: float, y: float, radius: float, fill: str) -> str:
    return f'<path d="{_SYMBOLS[seat]}" transform="translate({x:g} {y:g}) scale({radius:g})" fill="{fill}"/>'


def _text(x: float, y: float, words: str, style: str, fill: str = INK) -> str:
    return f'<text x="{x:g}" y="{y:g}" fill="{fill}" {style}>{words}</text>'
