import { root } from "../api/client";

/** An invitation or, with a token, a private link. Both are in the fragment, which a browser never sends. */
export const tableLink = (base: string | undefined, id: string, token?: string) =>
  `${base ?? `${root}/`}#/table/${id}${token ? `/${token}` : ""}`;

/** A table's id in two halves, to read aloud. */
export const spelled = (id: string) => `${id.slice(0, 5)} ${id.slice(5)}`.toUpperCase();

/** The id in whatever was typed or pasted: a code in any case and spacing, or a whole link. */
export const idIn = (text: string) =>
  (/#\/table\/(\w+)/.exec(text)?.[1] ?? text).toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
