/** What becomes of a player's matches at an event when they leave it. */

import { lastGame, type Match } from "./match";
import { amendAll, released } from "./matches";

export const isOfEvent = (match: Match, event: string, token: string) =>
  match.token === token || lastGame(match).summary?.event === event;

export const leaveEventMatches = (
  owner: string,
  event: string,
  token: string,
  { keepResults }: { keepResults: boolean },
) => amendAll(owner, (match) => (isOfEvent(match, event, token) ? (keepResults ? released(match) : undefined) : match));
