import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { FACES } from "../../data/position";
import { durationOf } from "../../data/storage/values/settings";
import { cue } from "../shell/sound";
import { Die } from "./Die";
import "./motion.css";

const pose = (lift: number, scale: number, x: number, y: number, z: number) =>
  `translateY(${-lift}%) scale(${scale}) rotateZ(${z}deg) rotateX(${x}deg) rotateY(${y}deg)`;

/** Up, down, a small bounce, and still. */
const TUMBLE: Keyframe[] = [
  { transform: pose(0, 0.9, 450, -360, -90), easing: "ease-out" },
  { transform: pose(24, 0.8, 250, -215, -50), offset: 0.3, easing: "ease-in" },
  { transform: pose(0, 0.85, 70, -60, -15), offset: 0.62, easing: "ease-out" },
  { transform: pose(8, 0.95, -14, 12, 6), offset: 0.83, easing: "ease-in" },
  { transform: pose(0, 1, 0, 0, 0) },
];

const thrownAt = signal(Number.NEGATIVE_INFINITY);

/** Rattles the die and sets it tumbling. One throw carries on from prompt to prompt, and nothing waits for it. */
export function throwDie(): void {
  cue("roll");
  thrownAt.value = performance.now();
}

/** The die that is in play: a cube, which comes to rest with `face` in front. It has none before the roll. */
export function BigDie({ face, spent }: { face?: number | null; spent?: number }) {
  const cube = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const [elapsed, duration] = [performance.now() - thrownAt.value, durationOf("rolling")];
    if (elapsed > duration || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const tumble = cube.current?.animate(TUMBLE, { duration, delay: -elapsed });
    return () => tumble?.cancel();
  }, [thrownAt.value]);

  const back = 7 - (face ?? 1);
  const sides = FACES.filter((it) => it !== back && it !== 7 - back);
  return (
    <span class="big-die">
      <span class="die-cube" ref={cube}>
        {[face, back, ...sides].map((it, side) => (
          <span key={side}>
            <Die face={it} spent={side ? 0 : spent} />
          </span>
        ))}
      </span>
    </span>
  );
}
