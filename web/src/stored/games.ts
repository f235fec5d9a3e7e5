import { getGame, putGame, removeGame } from "../archive/games";
import { personal, players } from "./players";

const MOST_GONE = 50;

interface Marked {
  id: string;
  aided: number[];
  firstChoices?: Record<string, string>;
}

export interface KeptGame {
  id: string;
  token: string;
  /** The event that the player has left, once its token is dropped. */
  event?: string;
  /** How many turns this browser has shown. The server may be further on. */
  seen: number;
  /** Whether this browser has shown the result. */
  finished: boolean;
  /** The token has no place at the table: its player left, or else was removed or the table was deleted. */
  gone?: "left" | "lost";
  /** The indexes of the turns that were played after a hint or an undo, and so say nothing of the player's skill. */
  aided?: number[];
  /** By turn index, the moves that were chosen before the coach offered a second look. These are the ones that count. */
  firstChoices?: Record<string, string>;
  /** The earlier games of its match, which may drop off this list before the match ends. */
  earlier?: Marked[];
  /** For the last game of a match against a rival. */
  stars?: "owed" | "given";
  /** The game has finished and the archive has dealt with it, so its table may go. */
  archived?: boolean;
}

/** The player's games, the latest first. */
export const games = personal<KeptGame[]>("games", []);

export const keptGame = (id: string) => games.value.find((game) => game.id === id);

/** The players who have a place at a table, or who hold one token of it. */
export const keepersOf = (id: string, token?: string) =>
  players.value.filter((it) =>
    games.of(it.id).value.some((game) => game.id === id && !game.gone && game.token === (token ?? game.token)),
  );

/** Puts a game first. Only lost places are dropped here: a token is the only way to a game that isn't archived. */
export function keepGame(game: KeptGame): void {
  games.update((old) => {
    const before = old.find(({ id }) => id === game.id);
    let gone = 0;
    return [{ ...before, gone: undefined, ...game }, ...old.filter((it) => it !== before)].filter(
      (it) => !it.gone || ++gone <= MOST_GONE,
    );
  });
}

export const keepToken = (id: string, token: string) => keepGame({ id, token, seen: 0, finished: false });

export const amendGame = (id: string, changes: Partial<KeptGame>) =>
  games.update((old) => old.map((game) => (game.id === id ? { ...game, ...changes } : game)));

/** Help that comes after a second look changes nothing: the first choice was made without it. */
export function markAided(id: string, turn: number): void {
  const { aided, firstChoices } = keptGame(id) ?? {};
  if (!firstChoices?.[turn]) amendGame(id, { aided: [...new Set(aided).add(turn)] });
}

export const noteFirstChoice = (id: string, turn: number, move: string) =>
  amendGame(id, { firstChoices: { [turn]: move, ...keptGame(id)?.firstChoices } });

/** After an undo or a corrected face, those turns are other decisions. */
export function forgetChoicesFrom(id: string, turn: number): void {
  const noted = Object.entries(keptGame(id)?.firstChoices ?? {});
  const earlier = noted.filter(([index]) => Number(index) < turn);
  if (earlier.length < noted.length) amendGame(id, { firstChoices: Object.fromEntries(earlier) });
}

/** The games of a match so far, up to this one. */
export function gamesOfMatch(id: string): Marked[] {
  const { earlier = [], aided = [], firstChoices } = keptGame(id) ?? {};
  return [...earlier, { id, aided, firstChoices }];
}

/** Takes a game off the list. Its token stays, in case the table comes back from a backup. */
export const markGone = (id: string, gone: KeptGame["gone"]) => amendGame(id, { gone });

export const forgetGames = () => games.update(() => []);

/** Drops an event's tokens and cards, and says which games they were of. */
function dropEventGames(player: string, event: string, token: string): string[] {
  const isOfEvent = (game: KeptGame) => game.event === event || (token && game.token === token);
  const list = games.of(player);
  list.update((all) => all.map((game) => (isOfEvent(game) ? { ...game, event, token: "", gone: "left" } : game)));
  return list.value.filter(isOfEvent).map(({ id }) => id);
}

/** Drops an event's tokens and cards, and its results unless they are kept. */
export async function leaveEventMatches(
  player: string,
  event: string,
  token: string,
  { keepResults }: { keepResults: boolean },
): Promise<void> {
  for (const id of dropEventGames(player, event, token)) if (!keepResults) await removeGame(player, id);
}

/** Drops an event's cards, and everyone else's names from its results and their records. */
export async function anonymiseEventMatches(player: string, event: string, token: string): Promise<void> {
  for (const id of dropEventGames(player, event, token)) {
    const game = await getGame(player, id);
    if (!game) continue;
    const record = game.record.replace(game.seat === "S" ? /^\[North .*\n/m : /^\[South .*\n/m, "");
    await putGame({
      ...game,
      record,
      players: game.players.map((it) => (it.seat === game.seat ? it : { ...it, name: "" })),
    });
  }
}
