import { useEffect, useState } from "preact/hooks";
import { serverTime } from "../../data/api/about";
import { directEvent, type EventPlayer, reissuePlace, useBoards } from "../../data/api/events";
import { ShareEvent } from "../../shared/invite/Share";
import { t } from "../../ui/language";
import { PanelButton } from "../../ui/shell/buttons";
import { Confirm, Dialog } from "../../ui/shell/Dialog";
import { ErrorMessage } from "../../ui/shell/fields";
import { NameField } from "../../ui/shell/NameField";
import { useTask } from "../../ui/shell/useTask";
import type { Hosting } from "./HostPanel";
import { forfeitNote, hasScores, inPlay, listedName, nameOf, placeOf, rankOf } from "./standings";

const SLOW_SECONDS = 30;
const TICK_MS = 5000;

function useServerTime(): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return serverTime();
}

/** The standings, and above them whoever holds up a board. */
export function HostPlayers(hosting: Hosting) {
  const { event, direct } = hosting;
  const boards = useBoards(event.id);
  const now = useServerTime();
  const [chosen, choose] = useState<string>();

  const rows = inPlay(event).map((player) => {
    const { pairing, game, seat } = placeOf(event, player.id);
    const board = game && boards[game.table];
    const replaced = board?.stand_in.includes(seat);
    const waited = board?.turn === seat ? now - board.waiting_since : 0;
    const slow = waited >= SLOW_SECONDS && !replaced;
    const away = !player.present && !player.withdrawn && event.status !== "finished";
    const notes = [
      game && pairing && t("desk.board", { board: pairing.board }),
      player.withdrawn && t("event.withdrawn"),
      forfeitNote(event, player.id),
      away && t("desk.away"),
      slow && t("desk.slow", { minutes: Math.floor(waited / 60) }),
      replaced && t("desk.replaced"),
    ];
    const replaceable = Boolean(game) && !replaced;
    const name = listedName(player);
    return { player, name, note: notes.filter(Boolean).join(" · "), replaceable, stuck: replaceable && (slow || away) };
  });
  const stuck = rows.filter((row) => row.stuck);
  const scored = hasScores(event);
  const open = rows.find(({ player }) => player.id === chosen);

  if (!rows.length) return null;
  return (
    <>
      {stuck.length > 0 && (
        <section class="column">
          <h2>{t("desk.stuck")}</h2>
          <ul class="card event-rows stuck">
            {stuck.map(({ player, name, note }) => (
              <li key={player.id}>
                <Who name={name} note={note} />
                <PanelButton
                  label={`${t("standIn.offer")}: ${name}`}
                  onClick={() => direct({ action: "stand_in", player: player.id })}
                >
                  {t("standIn.offer")}
                </PanelButton>
              </li>
            ))}
          </ul>
        </section>
      )}
      <section class="column">
        <h2>{t("home.players", { count: rows.length })}</h2>
        <ol class="card event-rows">
          {rows.map(({ player, name, note }) => (
            <li key={player.id}>
              {scored && <span class="rank">{rankOf(event, player.points)}</span>}
              <Who name={name} note={note} />
              {scored && <span>{t("event.points", { points: player.points })}</span>}
              <PanelButton label={`${t("home.change")}: ${name}`} onClick={() => choose(player.id)}>
                {t("home.change")}
              </PanelButton>
            </li>
          ))}
        </ol>
      </section>
      {open && <PlayerDialog key={chosen} {...hosting} {...open} onClose={() => choose(undefined)} />}
    </>
  );
}

const Who = ({ name, note }: { name: string; note: string }) => (
  <span class="who">
    <bdi>{name}</bdi>
    <small>{note}</small>
  </span>
);

interface Props extends Hosting {
  player: EventPlayer;
  replaceable: boolean;
  onClose(): void;
}

function PlayerDialog({ event, token, accept, direct, player, replaceable, onClose }: Props) {
  const task = useTask();
  const [typed, type] = useState(player.name);
  const [leaving, setLeaving] = useState<"remove" | "withdraw">();
  const [newToken, setNewToken] = useState<string>();
  const name = nameOf(event, player.id);

  function rename(submission: Event) {
    submission.preventDefault();
    task.run(async () => {
      accept(await directEvent(event.id, token, { action: "rename", player: player.id, name: typed }));
      onClose();
    });
  }
  function act(action: "stand_in" | "return") {
    direct({ action, player: player.id });
    onClose();
  }
  const reissue = () => task.run(async () => setNewToken((await reissuePlace(event.id, token, player.id)).token));

  if (leaving === "withdraw")
    return (
      <Confirm
        title={t("desk.withdraw.title", { name })}
        detail={t("desk.withdraw.detail")}
        yes={t("desk.withdraw")}
        onYes={() => direct({ action: "withdraw", player: player.id })}
        onClose={onClose}
      />
    );
  if (leaving === "remove")
    return (
      <Confirm
        title={t("players.remove.title", { name })}
        detail={t("desk.remove.detail")}
        yes={t("players.remove")}
        onYes={() => direct({ action: "remove", player: player.id })}
        onClose={onClose}
      />
    );
  if (newToken)
    return (
      <Dialog title={t("roster.linkFor", { name })} onClose={onClose}>
        <p>{t("desk.private")}</p>
        <ShareEvent id={event.id} token={newToken} />
      </Dialog>
    );
  return (
    <Dialog title={name} onClose={onClose}>
      <form class="with-button renaming" onSubmit={rename}>
        <NameField required label={t("setup.namePlaceholder")} value={typed} onChange={type} />
        <button type="submit">{t("desk.rename")}</button>
      </form>
      <ErrorMessage>{task.trouble}</ErrorMessage>
      {replaceable && <PanelButton onClick={() => act("stand_in")}>{t("standIn.offer")}</PanelButton>}
      {player.withdrawn ? (
        <PanelButton onClick={() => act("return")}>{t("desk.return")}</PanelButton>
      ) : (
        <PanelButton onClick={() => setLeaving("withdraw")}>{t("desk.withdraw")}</PanelButton>
      )}
      <div class="column">
        <PanelButton onClick={reissue}>{t("desk.reissue")}</PanelButton>
        <small>{t("desk.reissue.detail")}</small>
      </div>
      <button type="button" class="danger" onClick={() => setLeaving("remove")}>
        {t("players.remove")}
      </button>
    </Dialog>
  );
}
