import type { Seat, Square, Step } from "../../data/api/types";
import { SEATS } from "../../data/position";
import { ENTRANCES, type Geometry, translate } from "./geometry";

/** From one bead of a step to the next. */
const PITCH = 25;
/** How far below a square's middle the route runs, to meet a cube that stands there and clear a stack's foot. */
const LANE = 8;
/** A bead with a point at the top. */
const POINTED = "M0-16.5L7.6-6.5A10 10 0 1 1-7.6-6.5Z";

export interface Path {
  origin: Square | null;
  route: Step[];
}

interface Props {
  path: Path;
  geometry: Geometry;
}

/** Each step, with the middles that it joins, where it crosses into its square, and its direction in degrees. */
function crossings({ path: { origin, route }, geometry: { middleOf, beside } }: Props) {
  return route.map((step, index) => {
    const before = route[index - 1]?.square ?? origin;
    const side = SEATS.find((seat) => ENTRANCES[seat] === step.square) as Seat;
    const [from, to] = [before ? middleOf(before) : beside(side, -4), middleOf(step.square)];
    const at = before ? { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 } : from;
    return { ...step, from, to, at, angle: (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI };
  });
}

/** A step's beads lie along the border that it crosses, where they hide no cube: up or down it, or left to right. */
function beadsOf(props: Props) {
  return crossings(props).flatMap(({ beads, from, to, at }) => {
    const climbs = beads.includes("up");
    const onLine = (climbs ? Math.ceil : Math.floor)((beads.length - 1) / 2);
    return beads.map((kind, index) => {
      const offset = (index - onLine) * PITCH;
      return from.y === to.y
        ? { kind, x: at.x, y: at.y + LANE + (climbs ? -offset : offset) }
        : { kind, x: at.x + offset, y: at.y + LANE };
    });
  });
}

/** The line that joins a route's squares. It runs behind the cubes. */
export function RouteLine(props: Props) {
  const points = crossings(props).flatMap(({ from, to }) => [from, to]);
  return <polyline class="route-line" points={points.map(({ x, y }) => `${x},${y + LANE}`).join(" ")} />;
}

/** Counts a route up to its roll. A bead that pays for a level points up or down. */
export function Beads(props: Props) {
  return (
    <g class="route">
      {beadsOf(props).map(({ kind, ...at }, index) => (
        <g key={index} class={`bead ${kind}`} transform={translate(at)}>
          {kind === "across" ? (
            <circle r="11" />
          ) : (
            <path d={POINTED} transform={`rotate(${kind === "up" ? 0 : 180})`} />
          )}
          <text y="5.2">{index + 1}</text>
        </g>
      ))}
    </g>
  );
}

/** Small arrowheads where the last move passed. A gangway has its own. */
export function Trail(props: Props) {
  return (
    <g class="trail">
      {crossings(props)
        .slice(props.path.origin ? 0 : 1)
        .map(({ square, at, angle }) => (
          <path key={square} d="M-4-7L6 0L-4 7Z" transform={`${translate(at)} rotate(${angle})`} />
        ))}
    </g>
  );
}
