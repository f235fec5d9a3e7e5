import { Redirect } from "wouter-preact";
import { useAnswer } from "../../../data/api/useAnswer";
import { useHistoryState } from "../../../data/storage/historyState";
import { levelIn, namesIn } from "../../../shared/table/names";
import { t } from "../../../ui/language";
import { Loading } from "../../../ui/shell/Notice";
import { ReviewScreen } from "./ReviewScreen";
import { opened, openRecord } from "./records";

export function RecordReview() {
  const [text] = useHistoryState("record", opened.value);
  const { value: record, refusal } = useAnswer(text || undefined, () => openRecord(new Blob([text])));
  if (!text) return <Redirect to="/open" replace />;
  if (!record) return <Loading refusal={refusal} />;
  const back = { path: "/open", label: t("open.title") };
  return (
    <ReviewScreen
      opensOnFigures
      record={record}
      back={back}
      levels={(seat) => levelIn(record.names[seat])}
      names={namesIn(record)}
    />
  );
}
