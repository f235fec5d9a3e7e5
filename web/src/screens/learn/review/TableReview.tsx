import { host } from "../../../data/api/host";
import { useAnswer } from "../../../data/api/useAnswer";
import { sharedGame } from "../../../data/storage/seated";
import { namesAt, soleSeat } from "../../../shared/table/names";
import { useRematchCall } from "../../../shared/table/RematchCall";
import { useTable } from "../../../shared/table/useTable";
import { t } from "../../../ui/language";
import { Loading } from "../../../ui/shell/Notice";
import { KeptReview } from "./KeptReview";
import { ReviewScreen } from "./ReviewScreen";
import { openRecord } from "./records";

const openRecordOf = async (id: string) => openRecord(new Blob([await host.record(id)]));

export function TableReview({ id }: { id: string }) {
  const { connection, refusal: noTable } = useTable(id);
  const { value: record, refusal: noRecord } = useAnswer(id, openRecordOf);
  useRematchCall(connection);
  if (noTable) return <KeptReview id={id} otherwise={noTable} />;
  if (!connection || !record) return <Loading refusal={noRecord} />;
  const you = soleSeat(connection.me.seats);
  return (
    <ReviewScreen
      record={record}
      game={sharedGame(id)}
      you={you}
      levels={(seat) => connection.table.seats.find((it) => it.seat === seat)?.level}
      names={namesAt(connection.table, you)}
      back={{ path: `/table/${id}`, label: t("lesson.toTable") }}
    />
  );
}
