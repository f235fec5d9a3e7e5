/** The files that Python is made of. `make site` names them, and in the wheel's page there are none. */

export type Role = "loader" | "glue" | "interpreter" | "core" | "engine";
export type RuntimeFile = { url: string; bytes: number };

declare const RUNTIME: { files: Record<Role, { name: string; bytes: number }>; platform: object };

/** The download failed or was cut short. Unlike any other failure to start, it is worth trying again. */
export class CutOff extends Error {
  override name = "CutOff";
}

/** They lie beside the scripts, wherever the site is. */
export function runtimeFile(role: Role): RuntimeFile {
  const { name, bytes } = RUNTIME.files[role];
  const script = import.meta.url;
  return { url: new URL(name, script).href, bytes };
}

/** What Pyodide's own list of packages says of the build. */
export const platform = () => RUNTIME.platform;

/** The whole file, or `CutOff`. Its size is known, which detects a Wi-Fi login page as well as a lost connection. */
export async function download(role: Role, onBytes: (count: number) => void): Promise<Uint8Array<ArrayBuffer>> {
  const { url, bytes } = runtimeFile(role);
  const content = new Uint8Array(bytes);
  let filled = 0;
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`Status ${response.status}`);
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      content.set(chunk.value, filled);
      filled += chunk.value.length;
      onBytes(chunk.value.length);
    }
    if (filled < bytes) throw new Error(`${filled} of ${bytes} bytes`);
  } catch (cause) {
    throw new CutOff(`${url} did not arrive.`, { cause });
  }
  return content;
}
