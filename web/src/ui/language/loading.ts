import { Refusal } from "../../data/api/client";
import type { Problem } from "../../data/api/types";

export type Messages = Record<string, string>;

/** Fetched rather than imported, since a browser never asks again for a module that it once failed to get. */
const FILES = import.meta.glob<string>("./**/*.json", { query: "?url", import: "default", eager: true });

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

export async function fetchMessages(language: string, folder = "."): Promise<Messages | undefined> {
  try {
    const response = await fetch(FILES[`${folder}/${language}.json`] as string);
    return response.ok ? { ...fallbackMessages(language), ...(await response.json()) } : undefined;
  } catch {
    return undefined;
  }
}
