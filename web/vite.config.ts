/// <reference types="vitest/config" />

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";
import { splitMessages } from "./vite.messages.ts";
import { site } from "./vite.site.ts";

/** Names this build by its sources, so that an open tab can tell when the server has another. */
function fingerprint(runtime: string): string {
  const hash = createHash("sha256").update(readFileSync("package-lock.json")).update(runtime);
  const sources = readdirSync("src", { recursive: true, encoding: "utf8" });
  for (const name of sources.filter((name) => /(?<!\.d|\.test)\.(tsx?|css|json)$/.test(name)).sort()) {
    hash.update(readFileSync(join("src", name)));
  }
  return hash.digest("hex").slice(0, 12);
}

export default defineConfig(({ mode }) => {
  const python = mode === "site" ? site() : undefined;
  const runtime = JSON.stringify(python?.runtime ?? null);
  const build = fingerprint(runtime);
  return {
    base: "./",
    define: { BUILD: JSON.stringify(build), SITE: mode === "site", RUNTIME: runtime },
    build: {
      outDir: python ? "../site" : "../src/omba/server/page",
      emptyOutDir: true,
      assetsInlineLimit: 0,
      modulePreload: false,
      // Two scripts: all that the first screen and a table need, and the further screens.
      rolldownOptions: { output: { codeSplitting: { groups: [{ name: "first", tags: ["$initial"] }] } } },
    },
    worker: { format: "es" },
    // Only a test that hangs should run out of time.
    test: { testTimeout: 120_000 },
    plugins: [
      python?.plugin,
      splitMessages(),
      {
        name: "name-the-build",
        generateBundle() {
          this.emitFile({ type: "asset", fileName: "build.txt", source: build });
        },
      },
      {
        // The server sends these copies, and so spends no time on compressing.
        name: "compress",
        writeBundle({ dir = "" }, bundle) {
          for (const name of Object.keys(bundle).filter((name) => /\.(js|css|json|svg|txt|wasm)$/.test(name))) {
            writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name)), { level: 9 }));
          }
        },
      },
    ],
  };
});
