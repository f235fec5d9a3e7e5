import type { ComponentChildren } from "preact";
import "./rivals.css";

const Crate = ({ x, y, fill }: { x: number; y: number; fill: string }) => (
  <rect x={x} y={y} width="30" height="16" rx="3.5" fill={fill} />
);

/** The harbour as a backdrop of any size, with its children in the middle of the sky. */
export function Backdrop({ children }: { children?: ComponentChildren }) {
  return (
    <div class="quay-scene">
      <svg class="scenery west" viewBox="0 0 100 170" preserveAspectRatio="xMinYMax" aria-hidden="true">
        <path class="crane" d="M24 170V18h62M24 42l24-24M78 18v30" />
        <Crate x={63} y={48} fill="#3cc49b" />
        <Crate x={10} y={154} fill="#4c9bf0" />
        <Crate x={42} y={154} fill="#f7c948" />
        <Crate x={26} y={137} fill="#f2683c" />
      </svg>
      <svg class="scenery east" viewBox="0 0 100 170" preserveAspectRatio="xMaxYMax" aria-hidden="true">
        <circle class="sun" cx="58" cy="28" r="19" />
        <Crate x={28} y={154} fill="#3cc49b" />
        <Crate x={60} y={154} fill="#f2683c" />
        <Crate x={60} y={137} fill="#f7c948" />
        <Crate x={60} y={120} fill="#4c9bf0" />
      </svg>
      {children}
    </div>
  );
}
