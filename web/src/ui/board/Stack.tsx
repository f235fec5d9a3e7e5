import type { Seat, Square } from "../../data/api/types";
import { Cube, Ring, TALL_FRONT } from "./Cube";
import { CUBE, type Geometry, translate } from "./geometry";
import { Padlock } from "./Signs";

/** A taller stack can't be counted at a glance. */
const COUNTABLE = 3;

interface Props {
  square: Square;
  owners: Seat[];
  /** Who is still in. */
  seats: Seat[];
  geometry: Geometry;
  ring?: string;
  /** Whose cube would land here. */
  ghost?: Seat;
}

/** The cubes on a square. Each covered one has a padlock, and those too flat for their own share one. */
export function Stack({ square, owners, seats, geometry, ring, ghost }: Props) {
  const height = owners.length;
  if (!height && !ghost) return null;
  const shape = geometry.shapeOf(height + (ghost ? 1 : 0));
  const footAt = (altitude: number) => -altitude * shape.front;
  const locked = owners.slice(0, -1).flatMap((seat, altitude) => (seats.includes(seat) ? [altitude] : []));
  const padlocks =
    shape.front >= TALL_FRONT
      ? locked.map((altitude) => ({ x: 18, y: footAt(altitude + 0.5), size: Math.min(1, shape.front / 17) }))
      : locked.slice(0, 1).map(() => ({ x: CUBE.width / 2 + 3, y: -9, size: 0.9 }));
  return (
    <g class="stack" transform={`${translate(geometry.footOf(square))} scale(${geometry.scale})`}>
      {height > 0 && <rect class="shadow" x={5 - CUBE.width / 2} y="-17" width={CUBE.width} height="20" rx="6" />}
      {owners.map((seat, altitude) => (
        <Cube key={altitude} seat={seat} {...shape} y={footAt(altitude)} out={!seats.includes(seat)} />
      ))}
      {ring && height > 0 && <Ring kind={ring} {...shape} y={footAt(height - 1)} />}
      {ghost && <Cube seat={ghost} {...shape} y={footAt(height)} ghost />}
      {padlocks.map(({ size, ...at }) => (
        <Padlock key={at.y} transform={`${translate(at)} scale(${size})`} />
      ))}
      {height > COUNTABLE && (
        <g class="height" transform={translate({ x: CUBE.width / 2 + 1, y: footAt(height) - shape.top + 9 })}>
          <circle r="10" />
          <text y="4.6">{height}</text>
        </g>
      )}
    </g>
  );
}
