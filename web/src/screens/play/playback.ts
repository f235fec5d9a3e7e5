import { signal } from "@preact/signals";
import type { PlayedTurn, Table } from "../../data/api/types";
import { durationOf } from "../../data/storage/values/settings";
import { throwDie } from "../../ui/board/BigDie";
import type { Trap } from "../../ui/board/TrapEffect";
import { cue } from "../../ui/shell/sound";
import { trapOf } from "./trap";

/** The turn that is being shown, and how far it has got. */
export interface Scene {
  turn: PlayedTurn;
  phase: "rolling" | "rolled" | "travelling" | "out";
  travelled?: number;
}

interface Shown {
  /** The turns that have been shown to their end. */
  turns: PlayedTurn[];
  scene?: Scene;
  /** The roll that is waiting for a move, once every turn has been shown. */
  roll?: number | null;
}

interface Audience {
  /** Whether a seat's going out stays until `proceed` is called. */
  reads(turn: PlayedTurn): boolean;
  onTurn(turn: PlayedTurn): void;
}

const sharedLength = (shown: PlayedTurn[], turns: PlayedTurn[]) => {
  const differs = shown.findIndex(({ text }, index) => text !== turns[index]?.text);
  return differs < 0 ? shown.length : differs;
};

const TRAP_MS = 1500;

/** Plays back the server's turns one by one. The screen reads only this, so it never shows a turn early. */
export function createPlayback(first: Table, seen: number, audience: Audience) {
  const shown = signal<Shown>({ turns: first.turns.slice(0, seen) });
  let table = first;
  /** The loop that is showing turns. One that finds another here, or none, has been cut short. */
  let current: symbol | undefined;
  let proceed = () => {};
  let skipping = false;
  /** The turns before this one are wanted at once. */
  let hurried = 0;
  /** The trap that the last move made. Play goes on while it is shown. */
  const trap = signal<Trap | undefined>(undefined);

  function spring(sprung: Trap | undefined) {
    trap.value = sprung;
    if (!sprung) return;
    cue("trap");
    setTimeout(() => {
      if (trap.peek() === sprung) trap.value = undefined;
    }, TRAP_MS);
  }

  function pause(ms?: number): Promise<void> {
    return new Promise((resolve) => {
      proceed = resolve;
      // A hidden tab's timers are slow, and its title should say at once whose turn it is.
      if (ms !== undefined) document.hidden ? resolve() : setTimeout(resolve, ms);
    });
  }

  /** The scenes of a turn, each with how long it lasts. */
  function* scenes(turn: PlayedTurn, rollSeen: boolean): Generator<[Scene, number | undefined]> {
    if (turn.roll === null) return;
    if (!rollSeen) yield [{ turn, phase: "rolling" }, durationOf("rolling")];
    if (!turn.route.length) {
      yield [{ turn, phase: "out" }, audience.reads(turn) ? undefined : durationOf("out")];
      return;
    }
    if (!rollSeen) yield [{ turn, phase: "rolled" }, durationOf("rolled")];
    yield [{ turn, phase: "travelling", travelled: 0 }, durationOf("lifted")];
    for (let travelled = 1; travelled <= turn.route.length; travelled++) {
      const landing = travelled === turn.route.length ? durationOf("landed") : 0;
      yield [{ turn, phase: "travelling", travelled }, durationOf("step") + landing];
    }
  }

  async function run() {
    const loop = Symbol();
    current = loop;
    for (;;) {
      const { turns, roll } = shown.peek();
      const turn = table.turns[turns.length];
      if (!turn) break;
      for (const [scene, ms] of scenes(turn, roll === turn.roll)) {
        if (scene.phase === "out") {
          // Going out is shown even when animations are skipped.
          hurried = 0;
          cue("out");
        } else if (turns.length < hurried) continue;
        if (scene.phase === "rolling") throwDie();
        if (scene.phase === "travelling") trap.value = undefined;
        shown.value = { turns, scene };
        await pause(ms);
        if (current !== loop) return;
      }
      shown.value = { turns: [...turns, turn] };
      spring(trapOf(turn, turns.at(-1)?.safe_faces ?? table.start_safe_faces));
      audience.onTurn(turn);
    }
    current = undefined;
    shown.value = { turns: shown.peek().turns, roll: table.roll };
  }

  function jumpTo(length: number) {
    hurried = 0;
    trap.value = undefined;
    shown.value = { turns: table.turns.slice(0, length) };
    run();
  }

  run();
  return {
    shown,
    trap,
    proceed: () => proceed(),
    /** Ends the turn that is being shown, or all that have been played. */
    hurry(through: "turn" | "all") {
      const { turns, scene } = shown.peek();
      if (!scene || scene.phase === "out") return;
      hurried = through === "all" ? table.turns.length : turns.length + 1;
      proceed();
    },
    /** Shows the latest turn at once, and so each later one: bots may still be thinking. */
    skip() {
      skipping = true;
      jumpTo(table.turns.length);
    },
    stop() {
      current = undefined;
    },
    update(next: Table) {
      table = next;
      const { turns, scene } = shown.peek();
      const begun = scene ? [...turns, scene.turn] : turns;
      const kept = sharedLength(begun, next.turns);
      if (kept < begun.length) skipping = false;
      if (skipping) jumpTo(next.turns.length);
      else if (kept < begun.length) jumpTo(kept);
      else if (!current) run();
    },
  };
}
