import type { Square, Step } from "../../data/api/types";
import { SEATS } from "../../data/position";
import { ENTRANCES, type Geometry, type Point, translate } from "./geometry";

/** From one bead of a step to the next. */
const PITCH = 25;
/** How far below a square's middle the route runs, to meet a cube that stands there. */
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
    const edge = beside(SEATS.find((seat) => ENTRANCES[seat] === step.square) ?? "S", -4);
    const [from, to] = [before ? middleOf(before) : edge, middleOf(step.square)];
    const at = before ? { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 } : edge;
    return { ...step, from, to, at, angle: (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI };
  });
}

/** A step's beads lie along the border that it crosses, where they hide no cube: up or down it, or left to right. */
function placed(props: Props) {
  return crossings(props).map(({ beads, from, to, at }) => {
    const level = from.y === to.y;
    const place = (offset: number): Point =>
      level ? { x: at.x, y: at.y + LANE + (beads.includes("up") ? -offset : offset) } : { x: at.x + offset, y: at.y };
    return {
      from,
      to,
      beads: beads.map((kind, index) => ({ kind, ...place((index - (beads.length - 1) / 2) * PITCH) })),
    };
  });
}

/** The thread through a route's beads. It runs behind the cubes. */
export function RouteLine(props: Props) {
  const steps = placed(props);
  const inLane = ({ x, y }: Point) => ({ x, y: y + LANE });
  const start = props.path.origin && steps[0] ? [inLane(steps[0].from)] : [];
  const points = [...start, ...steps.flatMap(({ beads, to }) => [...beads, inLane(to)])];
  return <polyline class="route-line" points={points.map(({ x, y }) => `${x},${y}`).join(" ")} />;
}

/** Counts a route up to its roll. A bead that pays for a level points up or down. */
export function Beads(props: Props) {
  return (
    <g class="route">
      {placed(props)
        .flatMap(({ beads }) => beads)
        .map(({ kind, ...at }, index) => (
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

/** Small arrowheads where the last move passed. */
export function Trail(props: Props) {
  return (
    <g class="trail">
      {crossings(props).map(({ square, at, angle }) => (
        <path key={square} d="M-4-7L6 0L-4 7Z" transform={`${translate(at)} rotate(${angle})`} />
      ))}
    </g>
  );
}
