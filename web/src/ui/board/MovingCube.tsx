import { useLayoutEffect } from "preact/hooks";
import type { Seat } from "../../data/api/types";
import type { Position } from "../../data/position";
import { paced } from "../../data/storage/values/settings";
import { cue } from "../shell/sound";
import { Cube } from "./Cube";
import { footAt, frontHeight, layerAt, type Point } from "./geometry";
import { type Path, pointsOf } from "./Route";
import "./motion.css";

interface Props {
  position: Position;
  viewer: Seat;
  path: Path;
  travelled: number;
}

/** Animates a cube along its route: a hop for each step, a climb onto a stack, and dust where it lands. */
export function MovingCube({ position, viewer, path, travelled }: Props) {
  const altitudes = [
    path.origin ? position.stacks[path.origin].length - 1 : 0,
    ...path.route.map(({ square }) => position.stacks[square].length),
  ];
  const altitude = altitudes[travelled] as number;
  const gait = travelled && (altitude > (altitudes[travelled - 1] as number) ? "climb" : "step");
  const lands = travelled === path.route.length;
  useLayoutEffect(() => {
    if (gait) cue(gait);
    if (lands) cue("land", paced("step"));
  }, [travelled]);

  const { x, y } = pointsOf(path, viewer)[travelled] as Point;
  return (
    <div
      class={`layer traveller ${gait || ""} ${lands ? "lands" : ""}`}
      style={{ ...layerAt({ x, y: y + footAt(altitude, altitude + 1) }), "--step": `${paced("step")}ms` }}
      aria-hidden="true"
    >
      <i class="shade" />
      {lands && <i class="dust" />}
      <svg key={travelled} viewBox="-30 -53 60 54" aria-hidden="true">
        <Cube seat={position.turn} front={frontHeight(altitude + 1)} />
      </svg>
    </div>
  );
}
