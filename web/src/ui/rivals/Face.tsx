import { OUTLINE_COLOUR, Pair, PORTRAITS } from "./portraits";
import type { Mood, Rival } from "./rivals";
import "./rivals.css";

/** A rival's round portrait, as wide as `--face`. It is an ornament, so the name must stand nearby. */
export function Face({ rival, mood = "calm" }: { rival: Rival; mood?: Mood }) {
  const { sky, body, eye, mouth } = PORTRAITS[rival];
  const [x, y, r] = eye;
  return (
    <svg class={`rival-face ${mood}`} data-rival={rival} viewBox="0 0 100 100" aria-hidden="true">
      <rect width="100" height="100" fill={sky} />
      {body()}
      <g fill={OUTLINE_COLOUR}>
        {mood === "glad" ? (
          <Pair>
            <path class="line" d={`M${x - r} ${y + 2}q${r} -9 ${2 * r} 0`} />
          </Pair>
        ) : (
          [x, 100 - x].map((cx) => (
            <g key={cx}>
              <circle cx={cx} cy={y} r={r} />
              <circle cx={cx + 1.6} cy={y - 1.8} r="1.7" fill="#fff" />
            </g>
          ))
        )}
        {mood === "startled" && (
          <Pair>
            <path class="line" d={`M${x + 5} ${y - 12}l-10 4`} />
          </Pair>
        )}
        <Mouth mood={mood} y={mouth} />
      </g>
    </svg>
  );
}

function Mouth({ mood, y }: { mood: Mood; y?: number }) {
  if (!y) return mood === "calm" ? null : <path d="M44 66h12l-6 6z" />;
  if (mood === "calm") return <path class="line" d={`M44 ${y}q6 6 12 0`} />;
  if (mood === "glad") return <path d={`M42 ${y - 1}h16a8 9 0 0 1-16 0`} />;
  return <ellipse cx="50" cy={y + 3} rx="3.6" ry="4.4" />;
}
