const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
ruler.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;

/** A name that knows its `--width` in ems, so that a style can shrink it to fit. */
export const FittedName = ({ name }: { name: string }) => (
  <bdi style={{ "--width": ruler.measureText(name).width / 100 }}>{name}</bdi>
);
