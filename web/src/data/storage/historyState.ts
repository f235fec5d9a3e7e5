import { useReducer } from "preact/hooks";
import { navigate } from "wouter-preact/use-hash-location";
import { folder, personal, player } from "./values/players";

// What is on the screen, and not in its address, is kept with the tab's history entry: one visit to that address.
// So Back and a reload find it again, and no other tab can change it.

let visit: Record<string, unknown> = history.state ?? {};

function save(): void {
  try {
    history.replaceState(visit, "");
  } catch {
    // Safari refuses more than ten writes a second. The next one saves everything.
  }
}

// A visit that is still empty must be known again as the tab's first.
save();
addEventListener("hashchange", ({ oldURL, newURL }) => {
  visit = history.state ?? (oldURL === newURL ? visit : { followed: true, reloadedFor: visit.reloadedFor });
  save();
});

/** How often the player's visits have been forgotten. A page can't change its other history entries, so it ignores them. */
const forgotten = personal("visits-forgotten", 0);

/** Back then finds nothing that the player has typed or chosen. */
export const forgetVisits = () => forgotten.update((times) => times + 1);

/** Like `useState`, but it outlasts Back and a reload. The label is unique on its screen, and the value is plain data. */
export function useHistoryState<T>(label: string, initial: T): [T, (value: T) => void] {
  const name = folder(player.value.id) + label + (forgotten.value ? `.${forgotten.value}` : "");
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  function keep(value: T) {
    if (visit[name] === value) return;
    visit = { ...visit, [name]: value };
    save();
    redraw();
  }
  // The first value is kept too, as it may come from storage that another tab changes.
  if (!(name in visit) && initial !== undefined) keep(initial);
  return [visit[name] as T, keep];
}

/** Changes the address of this visit, and adds no step for Back. */
export const amendAddress = (path: string) => navigate(path, { replace: true, state: visit });

/** A `navigate` to get before a wait and call after it. It does nothing if the player has left the screen by then. */
export function navigateLater(): typeof navigate {
  const from = location.hash;
  return (...to) => {
    if (location.hash === from) navigate(...to);
  };
}

/** Goes to the screen that led here, or to `otherwise` where Back would leave the site. */
export const goBack = (otherwise: string) => (visit.followed ? history.back() : navigate(otherwise));

/** Reloads this tab, unless it has done so for the same reason. */
export function reloadOnce(reason: string): void {
  if (visit.reloadedFor === reason) return;
  visit = { ...visit, reloadedFor: reason };
  save();
  location.reload();
}
