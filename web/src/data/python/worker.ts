import { expose, type Remote } from "comlink";
import type { tableStore } from "../storage/tableStore";
import { CutOff, type OnProgress, startPython } from "./python";

export type Role = "play" | "coach";
type Page = { lock: string; maxTouchPoints: number };

let python: Awaited<ReturnType<typeof startPython>>;
let call: (name: string, text: string, ...others: unknown[]) => Promise<string>;

const worker = {
  /** It holds the lock for as long as it lives, which is the only sign that a browser gives of a killed worker. */
  async start(role: Role, { lock, maxTouchPoints }: Page, rows: Remote<typeof tableStore>, onProgress: OnProgress) {
    // Pyodide avoids what crashes iOS 18, but tells an iPad from a Mac by this, which a worker lacks.
    Object.assign(navigator, { maxTouchPoints });
    await new Promise((held) => navigator.locks?.request(lock, () => new Promise(() => held(true))) ?? held(false));
    try {
      python = await startPython(onProgress);
    } catch (error) {
      if (error instanceof CutOff) return "cut_off";
      throw error;
    }
    // Python would take Comlink's proxies, which seem to have every property, for all sorts of things.
    const plain = { read: (id: string) => rows.read(id), write: (at: number, text: string) => rows.write(at, text) };
    call = await python.pyimport(`omba.browser.${role}`).start(plain, loadEngine);
    return "ready";
  },

  async call(name: string, text: string, other?: Uint8Array | ((text: string) => unknown)) {
    const others = typeof other === "function" ? [(part: string) => other(part)] : other ? [other] : [];
    return await call(name, text, ...others);
  },
};

const loadEngine = () =>
  python.loadEngine().then(
    () => true,
    (error) => (error instanceof CutOff ? false : Promise.reject(error)),
  );

export type PythonWorker = typeof worker;

expose(worker);
