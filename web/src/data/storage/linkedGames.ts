/**
 * A server knows nothing of hints, so a link that moves a match names its games and their help after the token:
 * `ID.3.5_b1-c2~ID` is two games, and in the first, turn 3 was helped and turn 5 had the first choice b1-c2.
 */

import { type Game, unknownGame } from "./match";

export function writeGames(games: Game[]): string {
  const written = games.map(({ id, helped, firstChoices }) => {
    const choices = Object.entries(firstChoices).map(([turn, move]) => `${turn}_${move.replace("@", "")}`);
    return [id, ...helped, ...choices].join(".");
  });
  return written.join("~") === games[0]?.id ? "" : written.join("~");
}

/** The games in a private link to a table. There are none unless that table is among them. */
export function readGames(link: string, id: string): Game[] {
  const [, text = ""] = /\/table\/[^/]+\/[^/]+\/([\w.~-]+)/.exec(link) ?? [];
  const games = text.split("~").map((part): Game => {
    const [table = "", ...marks] = part.split(".");
    const choices = marks
      .map((mark) => /^(\d{1,4})_([a-c][1-3]-)?([a-c][1-3])$/.exec(mark))
      .filter((it) => it !== null);
    return {
      ...unknownGame(table),
      helped: marks.filter((mark) => /^\d{1,4}$/.test(mark)).map(Number),
      firstChoices: Object.fromEntries(choices.map(([, turn, origin = "@", end]) => [turn, origin + end])),
    };
  });
  return games.some((game) => game.id === id) ? games : [];
}
