import { root } from "./client";

/** An invitation or, with a token, a private link. Both are in the fragment, which a browser never sends. */
export const linkTo = (base: string | undefined, kind: "table" | "event", id: string, token?: string) =>
  `${base ?? `${root}/`}#/${kind}/${id}${token ? `/${token}` : ""}`;

/** An id in two halves, to read aloud. */
export const idInHalves = (id: string) => `${id.slice(0, 5)} ${id.slice(5)}`.toUpperCase();

/** The id and any token in a code or a link, in any case and spacing, and whatever a chat has left after it. */
export function readInvitation(text: string): { id: string; token?: string } {
  const [, linked, token] = /\/(?:table|event)\/([a-z\d]+)(?:\/(?!screen\b(?!-))([\w-]+))?/i.exec(text) ?? [];
  const id = linked ?? text.replace(/\?.*/, "").replace(/[^\p{L}\p{N}]/gu, "");
  return { id: id.toLowerCase(), token };
}
