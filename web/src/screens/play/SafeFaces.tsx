import { FACES } from "../../data/position";
import { Faces } from "../../ui/board/Die";
import { t } from "../../ui/language";

interface Props {
  safe: readonly number[];
  shown: number | undefined;
  onShow(face: number | undefined): void;
}

/** A seat's safe faces, as one stop for Tab. A tap shows the moves of the face under it, and Enter those of the next. */
export function SafeFaces({ safe, shown, onShow }: Props) {
  function press({ detail, x, y, currentTarget }: MouseEvent) {
    // The row may be turned to any side.
    const distances = [...(currentTarget as Element).querySelectorAll(".die")].map((die) => {
      const { left, top, width, height } = die.getBoundingClientRect();
      return Math.hypot(left + width / 2 - x, top + height / 2 - y);
    });
    const face = detail ? FACES[distances.indexOf(Math.min(...distances))] : safe.find((it) => it > (shown ?? 0));
    onShow(face === shown ? undefined : face);
  }

  return (
    <button type="button" class="safe-faces" title={t("faces.show")} data-repeats onClick={press}>
      <Faces safe={safe} marked={shown} />
    </button>
  );
}
