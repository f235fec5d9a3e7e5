import type * as Api from "../../data/api/types";
import { starsFrom } from "../../data/storage/stars";
import { t } from "../../ui/language";
import { Face } from "../../ui/rivals/Face";
import { RIVALS, type Rival, rivalName } from "../../ui/rivals/rivals";
import { Stars } from "../../ui/rivals/Stars";
import { PlayerPicture } from "../../ui/shell/PlayerPicture";

/** The rivals with their stars, the strongest at the top, and the player among them. */
export function Ladder({ measure }: { measure: Api.Measure | undefined }) {
  const rungs = RIVALS.map((rival) => (
    <li key={rival}>
      <Face rival={rival} />
      <b>{rivalName(rival)}</b>
      <Stars earned={starsFrom(rival)} />
    </li>
  ));
  rungs.splice(measure?.rivals_passed ?? 0, 0, <Place key="you" {...measure} />);
  return <ol class="card rival-ladder">{rungs.reverse()}</ol>;
}

const Place = ({ kind, like, change }: Partial<Api.Measure>) => (
  <li class={like ? "own" : "own unknown"}>
    <PlayerPicture />
    <b>{like ? t("progress.like", { name: rivalName(like as Rival) }) : kind ? t("progress.unplaced") : "…"}</b>
    {change === "better" && (
      <span role="img" aria-label={t("progress.change.better")}>
        ↑
      </span>
    )}
  </li>
);
