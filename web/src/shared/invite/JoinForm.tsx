import { useEffect, useState } from "preact/hooks";
import { joinTable } from "../../data/api/friends";
import { useAnswer } from "../../data/api/useAnswer";
import { navigateLater, useHistoryState } from "../../data/storage/historyState";
import { keepToken } from "../../data/storage/matches";
import { personal, player } from "../../data/storage/values/players";
import { explain, t } from "../../ui/language";
import { Dialog } from "../../ui/shell/Dialog";
import { ErrorMessage } from "../../ui/shell/fields";
import { NameField } from "../../ui/shell/NameField";
import type { Connection } from "../table/useTable";

/** The name of the last join, which a repeat must give again. */
export const guestName = personal("guest-name", "");
/** By table, the key of each join whose answer hasn't come. */
const keys = personal<Record<string, string | undefined>>("joining", {});

export const newKey = () => crypto.getRandomValues(new Uint32Array(6)).join("-");

export const isJoining = (id: string) => Boolean(keys.value[id]);

export type Joining = ReturnType<typeof useJoining>;

/** Repeats a join until it is answered, even after a reload, or once the game has begun because of it. */
export function useJoining(id: string, connection: Connection | undefined) {
  const key = keys.value[id];
  const [taps, setTaps] = useState(0);
  const [trouble, setTrouble] = useState<string>();
  const { value, refusal } = useAnswer(connection && key && `${key} ${taps}`, () =>
    joinTable(id, connection?.token ?? connection?.unseated?.token, guestName.value, key as string),
  );
  useEffect(() => {
    const dropKey = () => keys.update((old) => ({ ...old, [id]: undefined }));
    if (value) {
      const { table, token } = value;
      const go = navigateLater();
      keepToken(table.id, token, { seen: table.turns.length }).then(() => {
        if (table.id === connection?.table.id) connection.accept(table);
        else go(`/table/${table.id}`, { replace: true });
        dropKey();
      });
    }
    if (refusal) setTrouble(explain(refusal));
    if (["no_open_seat", "too_late", "bad_token", "no_table", "invalid"].includes(refusal?.code ?? "")) dropKey();
  }, [value, refusal]);

  function join(name: string) {
    guestName.update(() => name);
    setTrouble(undefined);
    keys.update((old) => ({ ...old, [id]: old[id] ?? newKey() }));
    setTaps(taps + 1);
  }
  return { join, trouble, underWay: !!key };
}

/** Asks for a name. Whoever might be a guest in another browser is first shown the way back. */
export function JoinForm({ connection, joining }: { connection: Connection; joining: Joining }) {
  const { table, token, unseated } = connection;
  const [admitted, admit] = useState(false);
  const [suspected, suspect] = useState<string>();
  const [typed, type] = useHistoryState<string | undefined>("name", undefined);
  const [usual] = useHistoryState("usualName", guestName.value);
  const given = typed ?? (player.value.name || usual);
  const isKnown = token || unseated || joining.underWay;
  const guests = table.seats.filter(({ kind, leaving }) => kind === "guest" && !leaving && !isKnown);
  const namesOf = (seats: typeof guests) => [...new Set(seats.map(({ seat, name }) => name || t(`seat.${seat}`)))];

  function submit(event: Event) {
    event.preventDefault();
    admit(false);
    const namesake = namesOf(guests).find((name) => name.toLowerCase() === given.trim().toLowerCase());
    namesake ? suspect(namesake) : joining.join(given);
  }

  return (
    <>
      {namesOf(guests.filter(({ present }) => !present)).map((name) => (
        <details key={name}>
          <summary>{t("lobby.areYou", { name })}</summary>
          <WayBack />
        </details>
      ))}
      <form class="column" onSubmit={submit}>
        <NameField label={t("lobby.name")} autocomplete="nickname" value={given} onChange={type} />
        <ErrorMessage>{joining.trouble}</ErrorMessage>
        <button type="submit" class="main">
          {t("lobby.join")}
        </button>
      </form>
      {suspected && (
        <Dialog title={t("lobby.areYou", { name: suspected })} onClose={() => suspect(undefined)}>
          {admitted ? (
            <WayBack />
          ) : (
            <button type="button" class="main" onClick={() => admit(true)}>
              {t("lobby.same")}
            </button>
          )}
          <button
            type="button"
            onClick={() => {
              suspect(undefined);
              joining.join(given);
            }}
          >
            {t("lobby.another")}
          </button>
        </Dialog>
      )}
    </>
  );
}

const WayBack = () => <p role="status">{t("lobby.wayBack", { button: t("roster.reissue") })}</p>;
