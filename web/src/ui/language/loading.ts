import { Refusal } from "../../data/api/client";
import type { Problem } from "../../data/api/types";

export type Messages = Record<string, string>;

/** Fetched rather than imported, since a browser never asks again for a module that it once failed to get. */
const FILES = {
  first: import.meta.glob<string>("./*.json", { query: "?url", import: "default", eager: true }),
  lazy: import.meta.glob<string>("./*.json", { query: "?url&lazy", import: "default", eager: true }),
  class: import.meta.glob<string>("./*.json", { base: "./class", query: "?url", import: "default", eager: true }),
};

/** The messages shown when no language file has loaded, which is why they are not in those files. */
const LAST_WORDS: Record<string, [failed: string, retry: string]> = {
  en: ["The language couldn’t be loaded. Check the connection.", "Try again"],
  it: ["Impossibile caricare la lingua. Controlla la connessione.", "Riprova"],
  fr: ["La langue n’a pas pu être chargée. Vérifie la connexion.", "Réessayer"],
  de: ["Die Sprache konnte nicht geladen werden. Prüfe die Verbindung.", "Noch einmal"],
  ru: ["Не удалось загрузить язык. Проверь связь.", "Повторить"],
};

export function fallbackMessages(language: string) {
  const [failed = "", retry = ""] = LAST_WORDS[language] ?? [];
  return { "problem.no_language": failed, "problem.retry": retry };
}

export const NO_LANGUAGE = new Refusal({ code: "no_language" } as Problem);

export async function fetchMessages(language: string, ...parts: (keyof typeof FILES)[]): Promise<Messages | undefined> {
  try {
    const responses = await Promise.all(parts.map((part) => fetch(FILES[part][`./${language}.json`] as string)));
    if (!responses.every(({ ok }) => ok)) return undefined;
    return Object.assign(fallbackMessages(language), ...(await Promise.all(responses.map((it) => it.json()))));
  } catch {
    return undefined;
  }
}
