/** Splits each language's file in two, so that the first screen doesn't wait for the words of the lazy screens. */

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Plugin } from "vite";

/** The text of a source and of all that it imports at once. */
function withImports(path: string, seen = new Set<string>()): string {
  const file = [`${path}.ts`, `${path}.tsx`, join(path, "index.ts")].find((it) => existsSync(it));
  if (!file || seen.has(file)) return "";
  seen.add(file);
  const text = readFileSync(file, "utf8");
  const imports = [...text.matchAll(/ from "(\.[^"]*)"/g)];
  return text + imports.map(([, to = ""]) => withImports(join(dirname(file), to), seen)).join("");
}

export function splitMessages(): Plugin {
  const first = withImports("src/main");
  // The first script spells out each key that it needs, or else puts it together in a template such as `seat.${seat}`.
  const stems = [...first.matchAll(/`(\w+\.[\w.]*)\$\{/g)].map(([, stem = ""]) => stem);
  const isLazy = (key: string) =>
    !first.includes(`"${key.replace(/\.plain$/, "")}"`) && !stems.some((stem) => key.startsWith(stem));
  return {
    name: "split-messages",
    apply: "build",
    enforce: "pre",
    load(id) {
      const [, path, language, lazy] = /^(.*\/language\/(\w+)\.json)\?url(&lazy)?$/.exec(id) ?? [];
      if (!path) return;
      const messages = Object.entries(JSON.parse(readFileSync(path, "utf8")));
      const source = JSON.stringify(Object.fromEntries(messages.filter(([key]) => isLazy(key) === Boolean(lazy))));
      const asset = this.emitFile({ type: "asset", name: `${lazy ? "lazy-" : ""}${language}.json`, source });
      return { code: `export default import.meta.ROLLUP_FILE_URL_${asset}`, moduleType: "js" };
    },
  };
}
