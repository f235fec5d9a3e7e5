import type { ComponentChildren } from "preact";
import type { Rival } from "./rivals";

export const OUTLINE_COLOUR = "#17252f";

/** A rival in a box of 100 × 100, without the eyes and mouth that a mood draws. */
interface Portrait {
  sky: string;
  body(): ComponentChildren;
  /** The left eye. */
  eye: [x: number, y: number, radius: number];
  /** How far down the mouth is. A beak has none. */
  mouth?: number;
}

/** Its children, and their mirror image. */
export const Pair = ({ children }: { children: ComponentChildren }) => (
  <>
    {children}
    <g transform="matrix(-1 0 0 1 100 0)">{children}</g>
  </>
);

export const PORTRAITS: Record<Rival, Portrait> = {
  pip: {
    sky: "#ffe3c9",
    eye: [39, 40, 4.5],
    mouth: 66,
    body: () => (
      <>
        <Pair>
          <path d="M26 66 16 46M28 78l-12 6M34 84l-8 9M39 56V44" stroke="#d9502a" stroke-width="5" />
          <path d="M17 38 13 25a13 13 0 1 0 12 3z" fill="#f2683c" />
          <circle cx="39" cy="40" r="9.5" fill="#fff" />
        </Pair>
        <ellipse cx="50" cy="69" rx="29" ry="19" fill="#f2683c" />
      </>
    ),
  },
  gilda: {
    sky: "#bfe0f5",
    eye: [37, 52, 5],
    body: () => (
      <>
        <path d="M22 102V56a28 28 0 0 1 56 0v46" fill="#fff" />
        <path d="M22 70q-12 14-8 32h16zM78 70q12 14 8 32H70z" fill="#9fb0bc" />
        <path d="M30 36l3-19q17-7 34 0l3 19q-20-8-40 0" fill="#0b6e75" />
        <path d="M39 62q11-7 22 0L50 79z" fill="#f7b32b" />
      </>
    ),
  },
  otto: {
    sky: "#d5efc8",
    eye: [36, 49, 5],
    mouth: 69,
    body: () => (
      <>
        <path d="M28 102V70h44v32M24 27a8 8 0 1 0 .1 0M76 27a8 8 0 1 0 .1 0" fill="#7a5236" />
        <ellipse cx="50" cy="55" rx="32" ry="28" fill="#996a47" />
        <ellipse cx="50" cy="68" rx="20" ry="14" fill="#f5e6cf" />
        <ellipse cx="50" cy="60" rx="6" ry="4" fill={OUTLINE_COLOUR} />
        <path d="M32 65l-16-2M32 70l-15 3M68 65l16-2M68 70l15 3" stroke="#f5e6cf" stroke-width="1.6" />
      </>
    ),
  },
  bruno: {
    sky: "#fbe9a8",
    eye: [34, 54, 4.4],
    mouth: 78,
    body: () => (
      <>
        <path d="M16 102V60a34 34 0 0 1 68 0v42" fill="#8c8296" />
        <path d="M24 34a26 22 0 0 1 52 0h5v5H19v-5z" fill="#f2683c" />
        <Pair>
          <path d="M33 72l3 22 6-22z" fill="#fff" />
          <ellipse cx="40" cy="69" rx="13" ry="9" fill="#c9c1d1" />
        </Pair>
        <ellipse cx="50" cy="62" rx="6" ry="4" fill={OUTLINE_COLOUR} />
      </>
    ),
  },
  inka: {
    sky: "#f6d5e8",
    eye: [38, 48, 4.4],
    mouth: 63,
    body: () => (
      <>
        <Pair>
          <path d="M32 66q-4 18-18 12M43 70q0 20-12 22" fill="none" stroke="#8a4fbf" stroke-width="10" />
        </Pair>
        <ellipse cx="50" cy="46" rx="29" ry="30" fill="#9b63d1" />
        <path d="M38 22.5a3.5 3.5 0 1 0 .1 0M47 20a2 2 0 1 0 .1 0" fill="#be95e6" />
        <Pair>
          <circle cx="38" cy="48" r="10" fill="#fff" stroke={OUTLINE_COLOUR} stroke-width="2" />
        </Pair>
      </>
    ),
  },
  mora: {
    sky: "#c9f0e4",
    eye: [28, 60, 4.6],
    mouth: 68,
    body: () => (
      <>
        <path d="M10 102V70a40 38 0 0 1 80 0v32" fill="#3a7fd0" />
        <path d="M10 76q40 14 80 0v26H10z" fill="#dcebfa" />
        <path d="M36 85v17M50 86v16M64 85v17" stroke="#a9c8ea" stroke-width="2" />
        <path d="M29 36l-5-16q26-14 52 0l-5 16z" fill="#fff" />
        <path d="M27 33h46l3 9q-26-5-52 0z" fill={OUTLINE_COLOUR} />
        <circle cx="50" cy="24" r="4" fill="#f7b32b" />
      </>
    ),
  },
};
