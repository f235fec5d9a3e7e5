/** The coach's work in the background: a match's stars for good play, and each game's assessment. */

import { effect, signal } from "@preact/signals";
import type { Refusal } from "../api/client";
import { permanent } from "../api/failures";
import { ask } from "../api/host";
import type { MatchStars, Seat } from "../api/types";
import { NAME } from "./database";
import { awaitsJudging, type Game, lastGame, type Match, recordOf, seatIn, starRival } from "./match";
import { amendMatch } from "./matches";
import { awaitsAssessment, matchChanges } from "./matchStore";
import { nextWaiting, putAssessment } from "./results";

const TRY_AGAIN_MS = 15_000;

/** Whether this tab's player is in the middle of a game. */
export const isInGame = signal(false);

/** A browser has one coach worker, and background work must not delay a hint. */
const mustWait = () => SITE && isInGame.value;

const starsRequest = (match: Match, seat: Seat) => ({
  seat,
  records: match.games.map(recordOf),
  aided: match.games.map(({ helped }) => helped),
  first_choices: match.games.map(({ firstChoices }) => firstChoices),
  rival: starRival(match),
});

let latest: { question: string; answer: Promise<MatchStars> } | undefined;

/** How well a seat played a match. The stars and the ending share one answer. */
export function askStars(match: Match, seat: Seat): Promise<MatchStars> {
  const request = starsRequest(match, seat);
  const question = JSON.stringify(request);
  if (latest?.question !== question) {
    latest = { question, answer: ask("stars", request) };
    latest.answer.catch(() => {
      latest = undefined;
    });
  }
  return latest.answer;
}

async function judge(match: Match): Promise<void> {
  const last = lastGame(match);
  const { stars } = await askStars(match, seatIn(last) as Seat);
  await amendMatch(match.player, last.id, (now) =>
    now && lastGame(now).turns === last.turns ? { ...now, goodPlay: stars } : now,
  );
}

async function assess(player: string, game: Game): Promise<void> {
  const { helped: aided, firstChoices: first_choices } = game;
  const answer = await ask("assess", { record: recordOf(game), seat: seatIn(game) as Seat, aided, first_choices });
  await putAssessment(player, game, answer);
}

function nextTask(match: Match, asked: Set<string>) {
  const tasks = [
    ...(awaitsJudging(match) ? [{ about: match, run: () => judge(match) }] : []),
    ...match.games.filter(awaitsAssessment).map((game) => ({ about: game, run: () => assess(match.player, game) })),
  ];
  return tasks
    .map(({ about, run }) => ({ key: match.player + JSON.stringify(about), run }))
    .find(({ key }) => !asked.has(key));
}

/** Tasks that the coach has refused. They are left until the next visit, so that they hold up no others. */
const refused = new Set<string>();

/** @tested */
export async function assessAll(): Promise<void> {
  // An answer that storage didn't take leaves its task waiting, for the next round.
  const asked = new Set(refused);
  while (!mustWait()) {
    const match = await nextWaiting((it) => !nextTask(it, asked));
    const task = match && nextTask(match, asked);
    if (!task) return;
    await task
      .run()
      .catch((refusal: Refusal) => (permanent(refusal) ? refused.add(task.key) : Promise.reject(refusal)));
    asked.add(task.key);
  }
}

/** One task at a time. What is left to do is stored, so any tab can take it up. */
export function assessInBackground(): void {
  let state: "idle" | "busy" | "wanted" = "idle";
  async function wake() {
    if (state !== "idle") {
      state = "wanted";
      return;
    }
    state = "busy";
    // Without HTTPS there are no locks. Two tabs may then both ask, and get the same answer.
    await (navigator.locks?.request(NAME, assessAll) ?? assessAll()).catch(() => setTimeout(wake, TRY_AGAIN_MS));
    const again = state !== "busy";
    state = "idle";
    if (again) wake();
  }
  effect(() => {
    matchChanges.value;
    if (!mustWait()) wake();
  });
  addEventListener("online", wake);
}
