import type { Refusal } from "../../data/api/client";
import { t } from "../../ui/language";
import { Loading, Notice } from "../../ui/shell/Notice";

/** The server refuses an unknown event with the same code as an unknown table. */
export const AwaitingEvent = ({ refusal }: { refusal: Refusal | undefined }) =>
  refusal?.code === "no_table" ? <Notice title={t("event.none")} /> : <Loading refusal={refusal} />;
