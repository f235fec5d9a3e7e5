/** A position's text, made fit for one segment of a link. */
export const analysisPath = (position: string, roll?: number | null) =>
  `/analyse/${encodeURIComponent(position.replaceAll("/", "_").replaceAll(" ", "~")).replaceAll("%2C", ",")}${roll ? `/${roll}` : ""}`;

/** In the place of the roll, it opens the editor. */
export const EDIT = "edit";

export const positionIn = (segment: string) => segment.replaceAll("_", "/").replaceAll("~", " ").replace(/%2C/gi, ",");
