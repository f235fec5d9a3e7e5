import type { Refusal } from "../../../data/api/client";
import { useAnswer } from "../../../data/api/useAnswer";
import { recordOf, seatIn } from "../../../data/storage/match";
import { findGame } from "../../../data/storage/results";
import { player } from "../../../data/storage/values/players";
import { namesAt } from "../../../shared/table/names";
import { t } from "../../../ui/language";
import { Loading, Notice } from "../../../ui/shell/Notice";
import { ReviewScreen } from "./ReviewScreen";
import { openRecord } from "./records";

/** The review of a kept game, which needs no table. `otherwise` is what to say if it isn't there. */
export function KeptReview({ id, otherwise }: { id: string; otherwise?: Refusal }) {
  const { value, refusal } = useAnswer(`${player.value.id} ${id}`, async () => {
    const game = (await findGame(player.value.id, id))?.game;
    return { game, record: game && (await openRecord(new Blob([recordOf(game)]))) };
  });
  if (!value) return <Loading refusal={refusal} />;
  const { game, record } = value;
  if (!game || !record) return otherwise ? <Loading refusal={otherwise} /> : <Notice title={t("history.missing")} />;
  const players = game.summary?.players ?? [];
  return (
    <ReviewScreen
      record={record}
      game={game}
      you={seatIn(game)}
      levels={(seat) => players.find((it) => it.seat === seat)?.level}
      names={namesAt({ seats: players }, seatIn(game))}
      back={{ path: "/games", label: t("history.title"), returns: !otherwise }}
    />
  );
}
