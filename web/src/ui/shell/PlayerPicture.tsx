import { type Profile, player } from "../../data/storage/values/players";

const [OUTLINE_COLOUR, WHITE, ORANGE, YELLOW, BLUE, GREEN] = [
  "#17252f",
  "#fff",
  "#f2683c",
  "#f7b32b",
  "#2568b8",
  "#1c8c6b",
];

const dot = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** A background, and then shapes from back to front: a colour, a path and, for a line, its width. */
const DRAWINGS: Record<Profile["picture"], [string, ...[string, string, number?][]]> = {
  boat: ["#bfe0f5", [WHITE, "M25 8v21h13z"], [YELLOW, "M22 13v16H11z"], [ORANGE, "M9 31h30l-6 8H15z"]],
  fish: [
    "#c9f0e4",
    [YELLOW, "M30 24l11-9v18zM17 17l9-7 2 9z"],
    [ORANGE, "M7 24c6-13 21-12 28 0-7 12-22 13-28 0"],
    [WHITE, "M23 18q3 6 0 12", 2.5],
    [OUTLINE_COLOUR, dot(15, 22, 2)],
  ],
  lighthouse: [
    BLUE,
    [YELLOW, "M24 15L6 10v10zl18-5v10zM20 12h8v7h-8z"],
    [WHITE, "M19 19h10l3 22H16z"],
    [ORANGE, "M18 12l6-6 6 6zM18.2 25h11.6l.8 6H17.4z"],
  ],
  starfish: [
    "#fbe8a6",
    [ORANGE, "M24 7l6 10 12 3-8 9 1 12-11-5-11 5 1-12-8-9 12-3z"],
    [OUTLINE_COLOUR, dot(20, 23, 1.8) + dot(28, 23, 1.8)],
    [OUTLINE_COLOUR, "M21 28q3 3 6 0", 1.6],
  ],
  anchor: ["#f6d5e8", [BLUE, `${dot(24, 12, 3.5)}M24 16v23M18 21h12M11 28q2 11 13 11t13-11`, 3.5]],
  turtle: [
    "#d5efc5",
    ["#3cc49b", dot(37, 24, 6) + dot(13, 32, 4) + dot(27, 32, 4)],
    [GREEN, "M6 31c0-22 28-22 28 0z"],
    ["#d5efc5", dot(20, 20, 2) + dot(14, 26, 2) + dot(26, 26, 2)],
    [OUTLINE_COLOUR, dot(38, 23, 1.5)],
  ],
  ring: ["#8fc7d1", [WHITE, dot(24, 24, 12), 8], [ORANGE, "M23 12h2M23 36h2M12 23v2M36 23v2", 8]],
  duck: [
    "#9b63d1",
    [ORANGE, "M34 15l8 3-8 3z"],
    ["#f7c948", "M8 23q8 5 18 1c15 0 14 14 0 14H19Q8 37 8 23"],
    ["#f7c948", dot(28, 17, 8)],
    [OUTLINE_COLOUR, dot(30, 15, 1.6)],
  ],
};

/** A player's picture: the current player's, unless another is given. */
export function PlayerPicture({
  picture = player.value.picture,
  size = 40,
}: {
  picture?: Profile["picture"];
  size?: number;
}) {
  const [background, ...shapes] = DRAWINGS[picture] ?? DRAWINGS.boat;
  return (
    <svg class="player-picture" viewBox="0 0 48 48" width={size} height={size} aria-hidden="true">
      <circle cx="24" cy="24" r="24" fill={background} />
      {shapes.map(([colour, d, width]) =>
        width ? (
          <path key={d} d={d} fill="none" stroke={colour} stroke-width={width} stroke-linecap="round" />
        ) : (
          <path key={d} d={d} fill={colour} />
        ),
      )}
    </svg>
  );
}
