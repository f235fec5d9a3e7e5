import { useMemo } from "preact/hooks";
import { useAnswer } from "../../data/api/useAnswer";
import { gamesWithPeople } from "../../data/storage/results";
import { tallyOf } from "../../data/storage/tally";
import type { Player } from "../../data/storage/values/plans";
import { player } from "../../data/storage/values/players";
import { bidiIsolated, t } from "../../ui/language";
import { levelName } from "../table/names";
import "./tally.css";

/** The games that these same people have finished together. Only choosing another player reads storage again. */
export function Tally({ players }: { players: Player[] }) {
  const owners = [...new Set([player.value.id, ...players.flatMap(({ id }) => id ?? [])])].sort();
  const { value: kept } = useAnswer(String(owners), () => gamesWithPeople(owners), { quiet: true });
  const { games, rows } = useMemo(() => tallyOf(players, kept ?? []), [JSON.stringify(players), kept]);
  if (!games) return null;
  const isScored = players.length > 2;
  const ranked = rows
    .map((row, at) => ({ ...row, at, ...(players[at] as Player) }))
    .sort((a, b) => b.score - a.score || b.wins - a.wins);
  return (
    <div class="card">
      <table class="family-tally">
        <caption>{t("tally.games", { count: games })}</caption>
        <thead>
          <tr>
            <th scope="col">{t("setup.namePlaceholder")}</th>
            <th scope="col">{t("tally.wins")}</th>
            {isScored && <th scope="col">{t("tally.score")}</th>}
          </tr>
        </thead>
        <tbody>
          {ranked.map(({ at, kind, name, level, wins, score }) => (
            <tr key={at}>
              <th scope="row">{kind === "bot" ? levelName(level) : bidiIsolated(name)}</th>
              <td>{wins}</td>
              {isScored && <td>{score}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
