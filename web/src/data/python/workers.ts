import { proxy, type Remote, wrap } from "comlink";
import { tableStore } from "../storage/tableStore";
import { lastStartCrashed, watchStart } from "./startCrash";
import { cannotRun, downloads, isCoaching, python, type Trouble } from "./status";
import type { PythonWorker, Role } from "./worker";

/** A WebAssembly heap never shrinks, so a coach that nobody needs is ended. */
const COACH_IDLE_MS = 120_000;
/** Nobody waits for more of a coach that has only judged finished games. */
const JUDGE_IDLE_MS = 3000;
const JUDGING = ["assess", "stars"];

type Failure = Trouble | "stopped";
export type Other = Parameters<PythonWorker["call"]>[2];

const handles: Partial<Record<Role, WorkerHandle>> = {};

/** A worker, started if need be. Once one has ended, the next call starts another. */
export function workerFor(role: Role): WorkerHandle {
  handles[role] ??= new WorkerHandle(role);
  return handles[role];
}

/** The page says only that this browser can't run Omba, so the cause goes to the console. */
function unsupported(cause: unknown) {
  console.info(cause);
  return "unsupported" as const;
}

class WorkerHandle {
  readonly started: Promise<"ready" | Failure>;
  private readonly waiting = new Set<(failure: Failure) => void>();
  private worker?: Worker;
  private remote?: Remote<PythonWorker>;
  private watch?: ReturnType<typeof watchStart>;
  private idleMs = JUDGE_IDLE_MS;
  private idle?: ReturnType<typeof setTimeout>;

  constructor(private readonly role: Role) {
    this.started = this.whileAlive(this.start().catch(unsupported));
    this.started.then((state) => {
      this.watch?.stop();
      if (state !== "ready") this.end(state);
      if (role === "play" && state !== "stopped") python.value = { state };
    });
  }

  /** The answer's JSON, or why there is none. */
  async call(name: string, text: string, other: Other): Promise<{ text: string } | Failure> {
    if (!JUDGING.includes(name)) this.idleMs = COACH_IDLE_MS;
    const state = await this.started;
    if (state !== "ready") return state;
    if (!this.remote) return "stopped";
    const answer = this.remote.call(name, text, typeof other === "function" ? proxy(other) : other);
    return this.whileAlive(answer.then((text) => ({ text }), this.crash));
  }

  private async start() {
    if (typeof WebAssembly === "undefined") return "unsupported";
    if (cannotRun.peek()) return python.peek().state as Trouble;
    if (this.role === "play" && (await lastStartCrashed().catch(() => false))) return "not_started";
    await downloads.mayBegin;
    this.worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module", name: this.role });
    // A script that never arrived gives a bare event.
    this.worker.onerror = (event) => this.end(event instanceof ErrorEvent ? "unsupported" : "cut_off");
    this.remote = wrap<PythonWorker>(this.worker);
    const lock = `omba.${this.role}.${Math.random()}`;
    // A coach that hangs is no reason to give up a Python that plays.
    const hung = this.role === "play" ? "not_started" : "stopped";
    this.watch = watchStart(lock, (isLoaded) => this.end(isLoaded ? hung : "cut_off"));
    const page = { lock, maxTouchPoints: navigator.maxTouchPoints };
    const state = await this.remote.start(this.role, page, proxy(tableStore) as never, proxy(this.watch.onProgress));
    this.worker.onerror = this.crash;
    navigator.locks?.request(lock, () => this.end("stopped"));
    return state;
  }

  private whileAlive<T>(work: Promise<T>): Promise<T | Failure> {
    return new Promise((resolve) => {
      clearTimeout(this.idle);
      this.waiting.add(resolve);
      work.then(resolve).then(() => {
        this.waiting.delete(resolve);
        if (this.role === "coach" && !this.waiting.size)
          this.idle = setInterval(() => isCoaching.value || this.end("stopped"), this.idleMs);
      });
    });
  }

  /** Python may be in any state after a fault, and all that matters is stored. */
  private crash = (error: unknown) => {
    console.error(error);
    this.end("stopped");
    return "stopped" as const;
  };

  private end(why: Failure): void {
    if (handles[this.role] === this) delete handles[this.role];
    clearInterval(this.idle);
    this.worker?.terminate();
    this.remote = undefined;
    for (const resolve of this.waiting) resolve(why);
  }
}
