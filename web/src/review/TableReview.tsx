import { fetchMe, fetchRecord, fetchTable } from "../api/tables";
import { useAnswer } from "../api/useAnswer";
import { t } from "../language";
import { Awaiting } from "../shell/Notice";
import { keptGame } from "../stored/games";
import { noteReview } from "../stored/progress";
import { namesAt, soleSeat } from "../table/names";
import { ReviewScreen } from "./ReviewScreen";
import { openRecord } from "./records";

export function TableReview({ id }: { id: string }) {
  const { value, refusal } = useAnswer(id, async () => {
    const token = keptGame(id)?.token;
    const [table, text] = await Promise.all([fetchTable(id), fetchRecord(id)]);
    const me = token ? await fetchMe(id, token).catch(() => undefined) : undefined;
    return { table, record: await openRecord(new Blob([text])), you: soleSeat(me?.seats ?? []) };
  });
  if (!value) return <Awaiting refusal={refusal} />;
  const { table, record, you } = value;
  return (
    <ReviewScreen
      record={record}
      you={you}
      names={namesAt(table, you)}
      back={{ path: `/table/${id}`, label: t("lesson.toTable") }}
      onSummary={({ seats }) => {
        const mine = seats.find(({ seat }) => seat === you);
        if (mine?.decisions && table.status === "finished") noteReview(id, mine.given_away / mine.decisions);
      }}
    />
  );
}
