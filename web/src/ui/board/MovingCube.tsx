import { useLayoutEffect } from "preact/hooks";
import { type Position, spotOf } from "../../data/position";
import { durationOf } from "../../data/storage/values/settings";
import { cue } from "../shell/sound";
import { Cube } from "./Cube";
import type { Geometry } from "./geometry";
import type { Path } from "./Route";
import "./motion.css";

interface Props {
  position: Position;
  geometry: Geometry;
  path: Path;
  travelled: number;
}

/** Animates a cube along its route: a hop for each step, a climb onto a stack, and dust where it lands. */
export function MovingCube({ position, geometry, path, travelled }: Props) {
  const altitudes = [
    path.origin ? position.stacks[path.origin].length - 1 : 0,
    ...path.route.map(({ square }) => position.stacks[square].length),
  ];
  const altitude = altitudes[travelled] as number;
  const gait = travelled && (altitude > (altitudes[travelled - 1] as number) ? "climb" : "step");
  const lands = travelled === path.route.length;
  useLayoutEffect(() => {
    if (gait) cue(gait);
    if (lands) cue("land", durationOf("step"));
  }, [travelled]);

  const square = path.route[travelled - 1]?.square;
  const foot = square ? geometry.footOf(square, altitude, altitude + 1) : geometry.standingAt(spotOf(path.origin));
  const scale = square || path.origin ? geometry.scale : geometry.boatOf(position.turn).cubeScale;
  return (
    <div
      class={`layer traveller ${gait || ""} ${lands ? "lands" : ""}`}
      style={{ ...geometry.layerAt(foot), "--step": `${durationOf("step")}ms`, "--scale": scale }}
      aria-hidden="true"
    >
      <i class="shade" />
      {lands && <i class="dust" />}
      <svg key={travelled} viewBox="-28 -47 56 48" aria-hidden="true">
        <Cube seat={position.turn} {...geometry.shapeOf(altitude + 1)} />
      </svg>
    </div>
  );
}
