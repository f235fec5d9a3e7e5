import "./confetti.css";

const COLOURS = ["#f2683c", "#f7c948", "#4c9bf0", "#3cc49b"];

/** Between 0 and 1, and never alike for neighbours. */
const scatter = (index: number, step: number) => (index * step) % 1;

const PIECES = Array.from({ length: 36 }, (_, index) => ({
  "--x": scatter(index, 0.618),
  "--y": scatter(index, 0.414),
  "--turn": scatter(index, 0.732) - 0.5,
  background: COLOURS[index % COLOURS.length],
}));

/** Little cubes that burst and fall once. */
export function Confetti() {
  return (
    <div class="confetti" aria-hidden="true">
      {PIECES.map((style) => (
        <i key={style["--x"]} style={style} />
      ))}
    </div>
  );
}
