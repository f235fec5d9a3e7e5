import type { LiveBoard, OmbaEvent, Pairing } from "../../../data/api/events";
import { EMPTY, readPosition } from "../../../data/position";
import { Picture } from "../../../ui/board/Picture";
import { listedName, rivalAt } from "../standings";
import { FittedName } from "./FittedName";

interface Props {
  event: OmbaEvent;
  pairings: Pairing[];
  boards: Record<string, LiveBoard | undefined>;
}

/** Each pairing's latest game between its players' names, with the games that each has won. */
export function Boards({ event, pairings, boards }: Props) {
  const names = new Map(event.players.map((player) => [player.id, listedName(player)]));
  const columns = pairings.length > 6 ? 4 : pairings.length > 4 ? 3 : Math.min(pairings.length, 2);
  return (
    <ul class="duels" style={{ "--columns": columns }}>
      {pairings.map(({ board, games, finished }) => {
        const game = games.at(-1);
        const live = game && boards[game.table];
        const side = (seat: "S" | "N") => {
          const player = game?.seats[seat] ?? null;
          const name = names.get(player ?? "") ?? rivalAt(event, live);
          const wins = games.filter(({ seats, winner }) => winner && seats[winner] === player).length;
          return (
            <p class={`seat-${seat} ${!finished && live?.turn === seat ? "to-play" : ""}`}>
              <FittedName name={name} />
              <b>{wins}</b>
            </p>
          );
        };
        return (
          <li key={board} class={finished ? "card over" : "card"}>
            {side("N")}
            <Picture position={readPosition(live?.position ?? EMPTY)} />
            {side("S")}
          </li>
        );
      })}
    </ul>
  );
}
