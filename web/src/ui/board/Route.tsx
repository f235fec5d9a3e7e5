import type { Seat, Square, Step } from "../../data/api/types";
import { dockBeside, middleOf, type Point, translate } from "./geometry";

export interface Path {
  origin: Square | null;
  route: Step[];
}

interface Props {
  path: Path;
  viewer: Seat;
}

/** Where a path starts, and the middle of each square on it. */
export function pointsOf({ origin, route }: Path, viewer: Seat): Point[] {
  const start = origin ? middleOf(origin, viewer) : dockBeside((route[0] as Step).square, viewer);
  return [start, ...route.map(({ square }) => middleOf(square, viewer))];
}

/** Each step, with the place where it crosses into its square and its direction in degrees. */
function crossings({ path, viewer }: Props) {
  const points = pointsOf(path, viewer);
  return path.route.map((step, index) => {
    const [from, to] = points.slice(index) as [Point, Point];
    const [across, down] = [to.x - from.x, to.y - from.y];
    const share = index === 0 && !path.origin ? 0.3 : 0.5;
    const at = { x: from.x + across * share, y: from.y + down * share };
    return { ...step, at, angle: (Math.atan2(down, across) * 180) / Math.PI };
  });
}

/** A move's route, with what each step costs. */
export function Route(props: Props) {
  const steps = crossings(props);
  const points = pointsOf(props.path, props.viewer);
  const end = points.at(-1) as Point;
  // From the first border, so the line doesn't hide the cube that moves.
  points[0] = steps[0]?.at ?? end;
  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
  return (
    <g class="route">
      <polyline class="halo" points={line} />
      <polyline points={line} />
      <circle class="end" cx={end.x} cy={end.y} r="14" />
      {steps.map(({ square, cost, at }) => (
        <g key={square} class="cost" transform={translate(at)}>
          <circle r="12" />
          <text y="5.3">{cost}</text>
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
