/** Who the players of a saved file are in this browser. */

import { FIRST, LONGEST_NAME, newPlayerId, PICTURES, type Profile, players } from "../values/players";
import { stored } from "../values/stored";

/** Who each id in a saved file is here, so that a player is known again even under another name. */
const known = stored<Record<string, string>>("players.known", {});

export const remember = (saved: string, here: string) => known.update((old) => ({ ...old, [saved]: here }));

/** Every browser's first player has the same id, so in a file they go by another. */
export function savedId(here: string): string {
  if (here !== FIRST) return here;
  const saved = Object.keys(known.value).find((it) => known.value[it] === here) ?? newPlayerId();
  remember(saved, here);
  return saved;
}

/** Asks the user whether a saved player and one of the same name here are one person. Undefined cancels. */
export type AskIfSame = (saved: Profile, here: Profile) => Promise<boolean | undefined>;

const namesakes = (name: string) => players.value.filter((it) => it.name.toLowerCase() === name.toLowerCase());

/**
 * Each saved player's id here: the same as before, or else a namesake's if the user says so, the vacant first
 * player's, or a new one. It changes nothing, and gives undefined if the user cancels.
 */
export async function identify<P extends Profile>(saved: P[], firstIsVacant: boolean, ask: AskIfSame) {
  const found = new Map<P, string>();
  const isFree = (id?: string) => players.value.some((it) => it.id === id) && ![...found.values()].includes(id ?? "");
  const unknown = () => saved.filter((it) => !found.has(it));

  for (const it of saved) if (isFree(it.id)) found.set(it, it.id);
  for (const it of unknown()) if (isFree(known.value[it.id])) found.set(it, known.value[it.id] as string);
  for (const it of unknown())
    for (const here of namesakes(it.name)) {
      if (found.has(it) || !isFree(here.id)) continue;
      const same = (firstIsVacant && here.id === FIRST) || (await ask(it, here));
      if (same === undefined) return undefined;
      if (same) found.set(it, here.id);
    }
  for (const it of unknown()) found.set(it, firstIsVacant && isFree(FIRST) ? FIRST : it.id);
  return saved.map((it): [P, string] => [it, found.get(it) as string]);
}

/** A newcomer with a namesake here gets a number after their name, and a picture that the namesake doesn't have. */
export function distinctLooks({ name, picture }: Profile, id: string): Pick<Profile, "name" | "picture"> {
  const others = (name: string) => namesakes(name).filter((it) => it.id !== id);
  let free = name;
  for (let number = 2; name && others(free).length; number++)
    free = `${[...name].slice(0, LONGEST_NAME - 4).join("")} ${number}`;
  const unused = [picture, ...PICTURES].find((it) => others(name).every((other) => other.picture !== it));
  return { name: free, picture: unused ?? picture };
}
