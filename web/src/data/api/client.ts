import createClient from "openapi-fetch";
import type { paths } from "./schema";
import { fetchUntilSilent } from "./transport";
import type { Problem } from "./types";

/** Where the server is, with whatever sub-path a proxy gave it, and no closing slash. */
export const root = new URL(".", location.href).href.slice(0, -1);

/** A site names its server here: "./" where one serves it, another's address, or nothing. */
const named = SITE ? document.querySelector<HTMLMetaElement>("meta[name=omba-server]")?.content : "./";
export const hasServer = named === "./";
export const serverElsewhere = hasServer ? undefined : named;
export const reachesFriends = Boolean(named);

export const api = createClient<paths>({ baseUrl: root, fetch: (request) => fetchUntilSilent(request) });

export const bearer = (token: string | undefined) => (token ? { Authorization: `Bearer ${token}` } : {});

export const at = (id: string, token?: string) => ({ params: { path: { id } }, headers: bearer(token) });

/** The application said no, or, with the code `offline`, a server said nothing. */
export class Refusal extends Error {
  readonly code: string;

  /** `within` is the refusal of a part that this one is about. */
  constructor(
    readonly problem?: Problem,
    readonly within?: Refusal,
  ) {
    super(problem?.detail);
    this.code = problem?.code ?? "offline";
  }
}

/** The answer to a request. Every failure is thrown as a Refusal. */
export async function answer<T>(request: Promise<{ data?: T; error?: Problem; response: Response }>): Promise<T> {
  const result = await request.catch(() => undefined);
  if (result?.response.ok) return result.data as T;
  throw new Refusal(result?.error?.code ? result.error : undefined);
}
