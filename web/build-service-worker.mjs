// Adds the service worker to a site that is otherwise complete. Usage: node build-service-worker.mjs FOLDER
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "vite";

const site = resolve(process.argv[2]);

function described(name) {
  const bytes = readFileSync(join(site, name));
  const path = name === "index.html" ? "" : name.replaceAll("\\", "/");
  return { path, size: bytes.length, sha256: createHash("sha256").update(bytes).digest("base64") };
}

const [entry] = readFileSync(join(site, "index.html"), "utf8").match(/assets\/[^"]+\.js/);

// The page, which the browser has just fetched, then what a first game needs, then the rest, and last the engine.
function stage({ path }) {
  if (["", entry].includes(path) || path.endsWith(".css")) return 0;
  if (path.startsWith("assets/python-engine-")) return 3;
  return /^assets\/(worker|python)-/.test(path) ? 1 : 2;
}

const files = readdirSync(site, { recursive: true })
  .filter((name) => name !== "sw.js" && !/^\.|\.gz$/.test(name) && statSync(join(site, name)).isFile())
  .sort()
  .map(described)
  .sort((one, other) => stage(one) - stage(other) || one.size - other.size);

await build({
  configFile: false,
  root: import.meta.dirname,
  publicDir: false,
  logLevel: "warn",
  define: { FILES: JSON.stringify(files), ENTRY: JSON.stringify(entry), "process.env.NODE_ENV": '"production"' },
  build: {
    outDir: site,
    emptyOutDir: false,
    lib: { entry: "src/data/offline/service-worker.ts", formats: ["iife"], name: "omba", fileName: () => "sw.js" },
  },
});
