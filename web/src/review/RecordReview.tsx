import { Redirect } from "wouter-preact";
import { useAnswer } from "../api/useAnswer";
import { seatLabel } from "../board/words";
import { t } from "../language";
import { Awaiting } from "../shell/Notice";
import { ReviewScreen } from "./ReviewScreen";
import { opened, openRecord } from "./records";

export function RecordReview() {
  const { value: record, refusal } = useAnswer(opened.value || undefined, (text) => openRecord(new Blob([text])));
  if (!opened.value) return <Redirect to="/open" replace />;
  if (!record) return <Awaiting refusal={refusal} />;
  const back = { path: "/open", label: t("open.title") };
  return <ReviewScreen record={record} back={back} names={(seat) => record.names[seat] || seatLabel(seat)} />;
}
