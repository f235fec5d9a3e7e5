import { useEffect, useState } from "preact/hooks";
import { joinTable } from "../api/friends";
import { useAnswer } from "../api/useAnswer";
import { keepToken } from "../data/storage/matches";
import { explain, t } from "../language";
import { Dialog } from "../shell/Dialog";
import { Trouble } from "../shell/fields";
import { LONGEST_NAME, personal, player } from "../stored/players";
import { useKept } from "../stored/visit";
import type { Connection } from "../table/useTable";

/** The name of the last join, which a repeat must give again. */
export const guestName = personal("guest-name", "");
/** By table, the key of each join whose answer hasn't come. */
const keys = personal<Record<string, string | undefined>>("joining", {});

export const newKey = () => crypto.getRandomValues(new Uint32Array(6)).join("-");

export type Joining = ReturnType<typeof useJoining>;

/** Repeats a join until it is answered, even after a reload, or once the game has begun because of it. */
export function useJoining(id: string, connection: Connection | undefined) {
  const key = keys.value[id];
  const [taps, setTaps] = useState(0);
  const [trouble, setTrouble] = useState<string>();
  const { value, refusal } = useAnswer(key && `${key} ${taps}`, () => joinTable(id, guestName.value, key as string));
  useEffect(() => {
    const dropKey = () => keys.update((old) => ({ ...old, [id]: undefined }));
    if (value) {
      keepToken(id, value.token, { seen: value.table.turns.length }).then(() => {
        connection?.accept(value.table);
        dropKey();
      });
    }
    if (refusal) setTrouble(explain(refusal));
    if (["no_open_seat", "too_late", "no_table", "invalid"].includes(refusal?.code ?? "")) dropKey();
  }, [value, refusal]);

  function join(name: string) {
    guestName.update(() => name);
    setTrouble(undefined);
    keys.update((old) => ({ ...old, [id]: old[id] ?? newKey() }));
    setTaps(taps + 1);
  }
  return { join, trouble, underWay: !!key };
}

/** Asks for a name. Whoever might be an absent player in another browser is first shown the way back. */
export function JoinForm({ connection: { table }, joining }: { connection: Connection; joining: Joining }) {
  const [suspected, suspect] = useState<string>();
  const [typed, type] = useKept<string | undefined>("name", undefined);
  const [usual] = useKept("usualName", guestName.value);
  const given = typed ?? (player.value.name || usual);
  const absent = table.seats.filter(({ kind, present }) => kind === "guest" && !present && !joining.underWay);
  const names = [...new Set(absent.map(({ seat, name }) => name || t(`seat.${seat}`)))];

  function submit(event: Event) {
    event.preventDefault();
    const namesake = names.find((name) => name.toLowerCase() === given.trim().toLowerCase());
    namesake ? suspect(namesake) : joining.join(given);
  }

  return (
    <>
      {names.map((name) => (
        <details key={name}>
          <summary>{t("lobby.areYou", { name })}</summary>
          <WayBack />
        </details>
      ))}
      <form class="column" onSubmit={submit}>
        <label class="field">
          {t("lobby.name")}
          <input
            type="text"
            autocomplete="nickname"
            maxLength={LONGEST_NAME}
            value={given}
            onInput={({ currentTarget }) => type(currentTarget.value)}
          />
        </label>
        <Trouble>{joining.trouble}</Trouble>
        <button type="submit" class="main">
          {t("lobby.join")}
        </button>
      </form>
      {suspected && (
        <Dialog title={t("lobby.areYou", { name: suspected })} onClose={() => suspect(undefined)}>
          <WayBack />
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

const WayBack = () => <p>{t("lobby.wayBack", { button: t("roster.reissue") })}</p>;
