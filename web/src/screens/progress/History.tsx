import { useEffect, useState } from "preact/hooks";
import { Link } from "wouter-preact";
import { useAnswer } from "../../data/api/useAnswer";
import { EMPTY, readPosition } from "../../data/position";
import { useHistoryState } from "../../data/storage/historyState";
import { seatIn } from "../../data/storage/match";
import { awaitsAssessment, matchChanges } from "../../data/storage/matchStore";
import { deleteGame, gamesOf, type Listed } from "../../data/storage/results";
import { player } from "../../data/storage/values/players";
import { namesAt } from "../../shared/table/names";
import { SeatMark } from "../../ui/board/Cube";
import { allOf, type Key, spokenLanguage, t } from "../../ui/language";
import { Face } from "../../ui/rivals/Face";
import { RIVALS, rivalName, rivalOf } from "../../ui/rivals/rivals";
import { Confirm } from "../../ui/shell/Dialog";
import { Screen } from "../../ui/shell/Screen";
import { ForgetGames } from "./ForgetGames";
import "./history.css";

/** Every game that the player has finished, the latest first. */
export function History() {
  const [view, setView] = useHistoryState("view", { result: "", against: "", page: 0 });
  const [found, setFound] = useState<Awaited<ReturnType<typeof gamesOf>>>();
  const [doomed, setDoomed] = useState<string>();
  const { result, against, page } = view;
  const question = JSON.stringify([player.value.id, view, matchChanges.value]);
  const { value: latest, refusal, failure } = useAnswer(question, () => gamesOf(player.value.id, view, page));
  useEffect(() => {
    if (latest) page && !latest.games.length ? setView({ ...view, page: page - 1 }) : setFound(latest);
  }, [latest]);

  const filter = (name: "result" | "against", options: string[][]) => (
    <label class="field">
      {t(`history.${name}`)}
      <select
        value={view[name]}
        onChange={({ currentTarget }) => setView({ ...view, [name]: currentTarget.value, page: 0 })}
      >
        {[["", t("history.any")], ...options].map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
  const turn = (label: Key, to: number, possible?: boolean) => (
    <button
      type="button"
      aria-disabled={!possible}
      onClick={() => {
        if (!possible) return;
        setView({ ...view, page: to });
        scrollTo(0, 0);
      }}
    >
      {t(label)}
    </button>
  );

  return (
    <Screen layout="page" title={t("history.title")}>
      <h1>{t("history.title")}</h1>
      <div class="history-filters">
        {filter("against", [...RIVALS.map((it) => [it, rivalName(it)]), ["people", t("history.people")]])}
        {filter("result", [
          ["won", t("history.won")],
          ["lost", t("history.lost")],
        ])}
      </div>
      {found?.games.length === 0 && <p role="status">{t(result || against ? "history.noMatch" : "history.empty")}</p>}
      <ul class="history">
        {found?.games.map((it) => (
          <Entry key={it.name} {...it} onDelete={() => setDoomed(it.name)} />
        ))}
      </ul>
      {(page > 0 || found?.more) && (
        <div class="buttons">
          {turn("history.newer", page - 1, page > 0)}
          {turn("history.older", page + 1, found?.more)}
        </div>
      )}
      {(found || refusal || failure) && <ForgetGames />}
      {doomed && (
        <Confirm
          title={t("history.delete.title")}
          detail={t("history.delete.detail")}
          yes={t("history.delete")}
          onYes={() => deleteGame(player.value.id, doomed)}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </Screen>
  );
}

function Entry({ name, game, setAside, onDelete }: Listed & { onDelete(): void }) {
  const { players = [], winner, start = EMPTY } = game.summary ?? {};
  const [seat, result = "none"] = [seatIn(game), game.result?.outcome];
  const names = namesAt({ seats: players }, seat);
  const others = allOf(players.filter((it) => it.seat !== seat).map((it) => names(it.seat)));
  const title = seat ? t("games.with", { names: others }) : others;
  const rival = players.map(({ kind, level }) => kind === "bot" && rivalOf(level)).find(Boolean);
  const date = new Date(game.date);
  const when = date.toLocaleString(spokenLanguage.value?.replace("en", "en-GB"), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const notes = [
    result !== "none"
      ? t(`history.${result}`)
      : winner
        ? t("result.winner", { name: names(winner), you: false })
        : t("history.noWinner"),
    Object.values(readPosition(start).stacks).flat().length > 0 && t("history.setUp"),
    awaitsAssessment(game) && t("history.waiting"),
  ];
  return (
    <li class="card">
      <Link href={`/games/${name}`}>
        {rival ? <Face rival={rival} /> : <SeatMark seat={seat ?? winner ?? "S"} />}
        <span>
          <b>{title}</b>
          <small>{setAside ? t("history.setAside") : notes.filter(Boolean).join(" · ")}</small>
          <small>
            <time dateTime={date.toISOString()}>{when}</time>
          </small>
        </span>
      </Link>
      <button type="button" class="quiet" aria-label={`${t("history.delete")}: ${title}, ${when}`} onClick={onDelete}>
        {t("history.delete")}
      </button>
    </li>
  );
}
