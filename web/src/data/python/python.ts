/** Starts Pyodide in a module worker, with Omba's Python in it. */

import { CutOff, download, platform, type Role, runtimeFile } from "./runtime";

export { CutOff } from "./runtime";

// biome-ignore lint/suspicious/noExplicitAny: a Python module has whatever attributes Python gives it.
type Proxy = any;

export type Python = {
  pyimport(name: string): Proxy;
  /** Adds NumPy, the kernels and the weights, once. After a `CutOff` it may be called again. */
  loadEngine(): Promise<void>;
};

export type OnProgress = (loaded: number, total: number) => unknown;

type Files = {
  mkdirTree(path: string): void;
  writeFile(path: string, content: Uint8Array, options: { canOwn: boolean }): void;
};

const CORE: Role[] = ["loader", "glue", "interpreter", "core"];
const LIBRARY = "/library";
const NEWLINE = 10;
const NO_ADDRESS = "pyodide:/";
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...Array(18).fill(0));

/** Rejects with `CutOff` if a file didn't arrive, and with any other error if this browser can't run Python. */
export async function startPython(onProgress: OnProgress): Promise<Python> {
  const total = CORE.reduce((sum, role) => sum + runtimeFile(role).bytes, 0);
  let loaded = 0;
  const count = (bytes: number) => {
    loaded += bytes;
    onProgress(loaded, total);
  };
  const [loader, glue, interpreter, core] = await Promise.all([
    script("loader", count),
    script("glue", count),
    download("interpreter", count).then(WebAssembly.compile),
    download("core", count).then(unzip),
  ]);

  // The page has marked the start before anything runs that could kill the tab.
  await onProgress(total, total);

  const pyodide = await withInterpreter(interpreter, () =>
    loader.loadPyodide({
      indexURL: NO_ADDRESS,
      createPyodideModule: glue.default,
      lockFileContents: { info: platform(), packages: {} },
      env: { PYTHONPATH: LIBRARY, PYTHONOPTIMIZE: "2", OMBA_CACHE_DIR: "/tmp", OMBA_DATA_DIR: "/tmp" },
      fsInit: async (files: Files) => unpack(core, files),
    }),
  );

  let engine: Promise<void> | undefined;
  async function addEngine(): Promise<void> {
    unpack(await download("engine", () => {}).then(unzip), pyodide.FS);
    pyodide.pyimport("sys").path_importer_cache.clear();
    pyodide.pyimport("omba.engine.analysis").warm_up();
  }

  return {
    pyimport: (name) => pyodide.pyimport(name),
    loadEngine() {
      engine ??= addEngine().catch((error) => {
        if (error instanceof CutOff) engine = undefined;
        throw error;
      });
      return engine;
    },
  };
}

async function script(role: Role, count: (bytes: number) => void): Promise<Proxy> {
  const { url, bytes } = runtimeFile(role);
  try {
    const module = await import(/* @vite-ignore */ url);
    count(bytes);
    return module;
  } catch (cause) {
    // A script that arrives whole and still fails is one that this browser can't run.
    await download(role, () => {});
    throw cause instanceof TypeError && /import|module/i.test(cause.message) ? new CutOff(url, { cause }) : cause;
  }
}

/**
 * Pyodide fetches its interpreter and library by fixed names, and waits for ever if that fails. So while it starts, it
 * is handed the interpreter that is already here, and an empty library.
 */
async function withInterpreter(module: WebAssembly.Module, start: () => Promise<Proxy>): Promise<Proxy> {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async (url, options) =>
        String(url).startsWith(NO_ADDRESS) ? new Response(EMPTY_ZIP) : fetch(url, options);
      WebAssembly.instantiateStreaming = (_response, imports) => {
        const instantiating = WebAssembly.instantiate(module, imports);
        instantiating.catch(reject);
        return instantiating.then((instance) => ({ module, instance }));
      };
      start().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

async function unzip(content: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const stream = new Response(content).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** An archive is a line of JSON with each file's path and size, and then the files. */
function unpack(archive: Uint8Array, files: Files): void {
  let start = archive.indexOf(NEWLINE) + 1;
  const index: [string, number][] = JSON.parse(new TextDecoder().decode(archive.subarray(0, start)));
  for (const inner of new Set(index.map(([name]) => parent(`${LIBRARY}/${name}`)))) files.mkdirTree(inner);
  for (const [name, size] of index) {
    files.writeFile(`${LIBRARY}/${name}`, archive.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

const parent = (path: string) => path.slice(0, path.lastIndexOf("/"));
