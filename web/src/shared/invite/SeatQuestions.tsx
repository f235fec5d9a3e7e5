import { signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { permanent } from "../../data/api/failures";
import { reissueSeat } from "../../data/api/friends";
import { host } from "../../data/api/host";
import type { Action, Seat } from "../../data/api/types";
import { BROWSER } from "../../data/storage/match";
import { heldMatch } from "../../data/storage/matches";
import { moveToServer } from "../../data/storage/move";
import { player } from "../../data/storage/values/players";
import { seatLabel } from "../../ui/board/words";
import { t } from "../../ui/language";
import { Dialog } from "../../ui/shell/Dialog";
import { ErrorMessage } from "../../ui/shell/fields";
import { NameField } from "../../ui/shell/NameField";
import { useTask } from "../../ui/shell/useTask";
import type { Connection } from "../table/useTable";
import { JoinForm, type Joining } from "./JoinForm";
import { Share } from "./Share";

interface AboutSeat {
  about: "free" | "leave" | "reissue" | "sit" | "give";
  seat: Seat;
  /** Who had the seat when the question was put. */
  name: string;
}
type Question =
  | AboutSeat
  | { about: "link"; token: string; name?: string }
  | { about: "overtaken"; reroll?: boolean }
  | { about: "join" };

/** It lives above the lobby and the board, so that it stays when a newcomer swaps one for the other. */
const asked = signal<{ id: string; question: Question } | undefined>(undefined);

/** Offered to whoever sits down there again, since a seat's wins go with its name. */
const freedNames = new Map<string, string>();

export function ask(id: string, question: Question): void {
  asked.value = { id, question };
}

/** The dialog about a table's seats that is open, if any. */
export function SeatQuestions({ connection, joining }: { connection: Connection; joining: Joining }) {
  const { id } = connection.table;
  const question = asked.value?.id === id ? asked.value.question : undefined;
  function close(only?: Question) {
    if (asked.peek()?.id === id && (!only || asked.peek()?.question === only)) asked.value = undefined;
  }
  useEffect(() => () => close(), []);

  if (!question) return null;
  const onClose = () => close(question);
  if (question.about === "overtaken") {
    return (
      <Dialog title={t("result.begun")} onClose={onClose}>
        <p>{t(question.reroll ? "next.overtaken.reroll" : "next.overtaken", { button: t("roster.title") })}</p>
      </Dialog>
    );
  }
  if (question.about === "join") {
    return (
      <Dialog title={t("lobby.next")} onClose={onClose}>
        <JoinForm connection={connection} joining={joining} />
      </Dialog>
    );
  }
  if (question.about !== "link") return <SeatQuestion connection={connection} question={question} onClose={onClose} />;
  const { name, token } = question;
  return (
    <Dialog title={name ? t("roster.linkFor", { name }) : t("roster.move")} onClose={onClose}>
      <p>
        {t("roster.private")} {!name && t("roster.move.detail")}
      </p>
      <Share connection={connection} token={token} />
    </Dialog>
  );
}

interface Props {
  connection: Connection;
  question: AboutSeat;
  onClose(): void;
}

/** Stays open until the change is made. If the seat changes hands first, it says so and changes nothing. */
function SeatQuestion({ connection, question: { about, seat, name }, onClose }: Props) {
  const { table, token, accept } = connection;
  const task = useTask();
  const [newName, setNewName] = useState((about === "sit" && freedNames.get(table.id + seat)) || "");
  const naming = about === "sit" || about === "give";
  const sitter = table.seats.find((it) => it.seat === seat);
  const subject = `${sitter?.kind} ${sitter?.name}`;
  const meant = useRef<string | undefined>(subject);
  if (subject !== meant.current) meant.current = undefined;
  // Giving takes two requests. After the first, another try needs only the second.
  const satAs = useRef<string>();
  const isHalfGiven = about === "give" && sitter?.kind !== "open" && sitter?.name === satAs.current;
  const overtaken = !meant.current && !isHalfGiven && !task.busy;

  const act = async (action: Action) => accept(await host.act(table.id, token, { version: table.version, ...action }));

  async function sit() {
    satAs.current = newName.trim();
    await act({ action: "sit", seat, name: newName }).catch((refusal) => {
      if (permanent(refusal)) satAs.current = undefined;
      throw refusal;
    });
  }

  async function change() {
    if (about === "free" && sitter?.kind === "here") freedNames.set(table.id + seat, sitter.name);
    if (about === "free") await act({ action: about, seat });
    if (about === "leave") await act({ action: "leave" });
    if (naming && !isHalfGiven) await sit();
    if (about !== "reissue" && about !== "give") return onClose();
    await moveToServer(player.value.id, table.id);
    const reissued = await reissueSeat(table.id, token, seat);
    accept(reissued.table);
    ask(table.id, { about: "link", token: reissued.token, name: naming ? newName || seatLabel(seat) : name });
  }

  // "Try again" must start from the table as it is by then.
  const latest = useRef<typeof change>();
  latest.current = meant.current || isHalfGiven ? change : undefined;

  function submit(event: Event) {
    event.preventDefault();
    if (!overtaken) task.run(async () => latest.current?.());
  }

  return (
    <Dialog title={naming ? t("roster.who") : t(`roster.${about}.title`, { name })} onClose={onClose}>
      <form class="column" onSubmit={submit}>
        {naming ? (
          <NameField
            label={t("setup.name", { seat: seatLabel(seat) })}
            readOnly={isHalfGiven}
            value={newName}
            onChange={setNewName}
          />
        ) : (
          <p>{t(`roster.${about}.detail`)}</p>
        )}
        {(about === "give" || about === "reissue") && heldMatch(table.id)?.home === BROWSER && (
          <p>{t("move.detail")}</p>
        )}
        <ErrorMessage>{overtaken ? t("roster.changed") : task.trouble}</ErrorMessage>
        <div class="buttons">
          <button type="button" onClick={onClose}>
            {t("nav.cancel")}
          </button>
          <button type="submit" class={naming ? "main" : "danger"} disabled={overtaken}>
            {t(`roster.${about}`)}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
