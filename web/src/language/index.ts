import { signal } from "@preact/signals";
import { IntlMessageFormat } from "intl-messageformat";
import type { Refusal } from "../api/client";
import type English from "./en.json";

export type Key = keyof typeof English;
type Values = Record<string, string | number | boolean>;

const catalogue = signal({ language: "en", messages: {} as Record<string, string> });

export async function followLanguage(): Promise<void> {
  catalogue.value = { language: "en", messages: (await import("./en.json")).default };
}

/** A message in the player's language. Messages are in ICU's format, and their values stay plain text. */
export function t(key: Key, values?: Values): string {
  const { language, messages } = catalogue.value;
  return new IntlMessageFormat(messages[key] ?? key, language, undefined, { ignoreTag: true }).format(values) as string;
}

const list = (type: Intl.ListFormatType) => (items: readonly (string | number)[]) =>
  new Intl.ListFormat(catalogue.value.language === "en" ? "en-GB" : catalogue.value.language, { type }).format(
    items.map(String),
  );

export const allOf = list("conjunction");
export const anyOf = list("disjunction");

/** Why the server refused, as exactly as the catalogue can say it. */
export function explain({ code, problem }: Refusal): string {
  const known = (key: string): key is Key => key in catalogue.value.messages;
  const key = [`reason.${problem?.reason}`, `problem.${code}`].find(known) ?? "problem.unknown";
  const facts = Object.entries(problem?.facts ?? {}).map(([name, fact]) => [
    name,
    Array.isArray(fact) ? anyOf(fact) : fact,
  ]);
  return t(key, Object.fromEntries(facts));
}
