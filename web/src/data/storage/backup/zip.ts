/** The zip library is large, so only `loadZip` imports this file. */

import {
  configure,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";

// The page's Content-Security-Policy forbids the library's workers. This build of it uses the browser's own deflate.
configure({ useWebWorkers: false });

/** A smaller file gains less from being compressed than it costs in time. */
const SMALLEST_COMPRESSED = 4096;

export async function zip(files: Map<string, Uint8Array>): Promise<Blob> {
  const writer = new ZipWriter(new Uint8ArrayWriter());
  for (const [name, bytes] of files)
    await writer.add(name, new Uint8ArrayReader(bytes), { level: bytes.length < SMALLEST_COMPRESSED ? 0 : undefined });
  return new Blob([await writer.close()], { type: "application/zip" });
}

/** A zip's files. Reading one fails if its checksum is wrong, or as soon as it outgrows its stated size. */
export async function filesIn(source: Blob) {
  const reader = new ZipReader(new Uint8ArrayReader(new Uint8Array(await source.arrayBuffer())), { checkCrc32: true });
  return (await reader.getEntries()).flatMap((entry) =>
    entry.directory
      ? []
      : [{ name: entry.filename, size: entry.uncompressedSize, read: () => entry.getData(new Uint8ArrayWriter()) }],
  );
}
