// Runs a Python file in Pyodide. Usage: run.mjs PYODIDE STDLIB SCRIPT NAME=FOLDER...
// STDLIB is a zip file. Each folder appears to the script as /NAME.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, stdLibURL, script, ...mounts] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")));
// Bytecode is much smaller without the columns that tracebacks underline.
const env = { PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1", OMBA_CACHE_DIR: "/tmp" };
const pyodide = await loadPyodide({ stdLibURL, env });
for (const mount of mounts) {
  const [name, ...folder] = mount.split("=");
  pyodide.mountNodeFS(`/${name}`, folder.join("="));
}
try {
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
