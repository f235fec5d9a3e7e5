import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { useLocation } from "wouter-preact";
import { heldGame, heldMatch } from "../../data/storage/matches";
import { t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { goToRematch, hasLeft } from "./rematch";
import { type Connection, useTable } from "./useTable";

/** The game with friends that this tab saw last, if it is over and its player may be wanted for the next. */
const awaited = signal<string | undefined>(undefined);

export function useRematchCall(connection: Connection | undefined): void {
  const { table, token } = connection ?? {};
  const withFriends = token && !table?.event && table?.seats.some(({ kind }) => kind === "guest");
  const isOld = table?.rematch && heldGame(table.rematch)?.seen;
  useEffect(() => {
    if (table && withFriends) awaited.value = table.status === "finished" && !isOld ? table.id : undefined;
  }, [table?.status, withFriends]);
}

/** Tells a player of the rematch, on any screen but the table's, which has its own message. */
export function RematchCall() {
  const [path] = useLocation();
  const id = awaited.value;
  return id && heldMatch(id) && !path.startsWith(`/table/${id}`) ? <Call key={id} id={id} /> : null;
}

function Call({ id }: { id: string }) {
  const { connection } = useTable(id);
  const rematch = connection?.table.rematch;
  if (!rematch || hasLeft(connection) || location.hash.includes(rematch)) return null;
  const dismiss = () => {
    awaited.value = undefined;
  };
  return (
    <aside class="card news rematch-call" aria-label={t("result.rematch")}>
      <b role="alert">{t("result.begun")}</b>
      <PanelButton main onClick={() => goToRematch(connection, rematch)}>
        {t("result.nextGame")}
      </PanelButton>
      <button type="button" class="quiet icon" aria-label={t("nav.close")} onClick={dismiss}>
        ✕
      </button>
    </aside>
  );
}
