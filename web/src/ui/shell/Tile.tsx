import type { ComponentChildren } from "preact";
import { Link } from "wouter-preact";
import "./tiles.css";

interface Props {
  path: string;
  name: string;
  detail: string;
  figure: ComponentChildren;
  /** The one to try next. */
  suggested?: boolean;
  children?: ComponentChildren;
}

/** A card that leads somewhere. All of it can be tapped, but only its name is the link's. */
export function Tile({ path, name, detail, figure, suggested, children }: Props) {
  return (
    <div class={`card tile ${suggested ? "suggested" : ""}`}>
      <span class="tile-figure">{figure}</span>
      <div>
        <Link href={path}>{name}</Link>
        <small>{detail}</small>
        {children}
      </div>
    </div>
  );
}

const DRAWINGS = {
  lesson: ["#f7c948", "M2.5 9.5 12 5l9.5 4.5L12 14zM6.5 12v4.5c3 2.7 8 2.7 11 0V12M21.5 9.5v5"],
  rules: ["#4c9bf0", "M12 7c-2-2-6-2-9-1.5v13c3-.5 7-.5 9 1.5 2-2 6-2 9-1.5v-13C18 5 14 5 12 7v13"],
  puzzles: ["#f2683c", "M5 8h4.5a2.8 2.8 0 1 1 3 0H17v4.5a2.8 2.8 0 1 1 0 3V20H5z"],
  practice: ["#4c9bf0", "M19 12a7 7 0 1 1-2.5-5.4M17.5 3v4.2h-4.2M9.5 12l2 2 3-3.5"],
  analysis: ["#3cc49b", "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 0 0-13 0M15.5 15.5l5 5"],
  record: ["#f7c948", "M6 3.5h8l4 4v13H6zM9.5 12h5M9.5 16h5"],
  device: ["#f2683c", "M5.5 3h13v18h-13zM11 17.5h2"],
  invite: ["#4c9bf0", "M3 6h18v13H3zM3 7l9 7 9-7"],
  event: ["#f7c948", "M3 20v-7h6V7h6v9h6v4zM9 13v7M15 16v4"],
  code: ["#3cc49b", "M10 4 8 20M16 4l-2 16M5 9h15M4 15h15"],
};

export function TileIcon({ of }: { of: keyof typeof DRAWINGS }) {
  const [fill, lines] = DRAWINGS[of];
  return (
    <svg viewBox="-5 -5 34 34" aria-hidden="true">
      <rect x="-5" y="-5" width="34" height="34" rx="8.5" fill={fill} />
      <path class="drawing" d={lines} />
    </svg>
  );
}
