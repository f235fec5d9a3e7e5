import { pipsOf } from "./Die";
import { type Point, translate } from "./geometry";

const DIE = 24;

/** Small dice in rows of up to three, centred on a point. */
export function SmallDice({ faces, at }: { faces: readonly number[]; at: Point }) {
  const across = faces.length === 4 ? 2 : 3;
  return (
    <g class="small-dice" transform={translate(at)}>
      {faces.map((face, index) => {
        const row = Math.floor(index / across);
        const inRow = Math.min(across, faces.length - row * across);
        return (
          <g key={face} transform={translate({ x: ((index % across) - inRow / 2) * DIE, y: (row - 0.5) * DIE })}>
            <rect x="1" y="1" width="22" height="22" rx="5" />
            {pipsOf(face)}
          </g>
        );
      })}
    </g>
  );
}

export const Padlock = ({ transform }: { transform?: string }) => (
  <g class="padlock" transform={transform}>
    <circle r="8.5" />
    <path d="M-2.8-1v-2a2.8 2.8 0 0 1 5.6 0v2" />
    <rect x="-4.6" y="-1.6" width="9.2" height="7" rx="1.6" />
    <circle cy="1.9" r="1.2" />
  </g>
);

/** A hand whose fingertip is at (0, 0). */
export const Hand = () => (
  <g class="hand" transform="rotate(-24)">
    <path d="M-5 4a5 5 0 0 1 10 0V17a4.5 4.5 0 0 1 9 1.5a4.5 4.5 0 0 1 8.5 2a4.2 4.2 0 0 1 8 2V34q0 8-4 14H1Q-7 41-15 28c-3-6 4-10 10 0Z" />
    <path d="M5 17v8M14 19v7M22.5 21v6" />
  </g>
);
