import { computed, effect, signal } from "@preact/signals";
import { checkServer } from "../../data/api/about";
import type { Refusal } from "../../data/api/client";
import { RETRY_MS, report } from "../../data/api/failures";
import { isSimple, settings } from "../../data/storage/values/settings";
import type Class from "./class/en.json";
import type English from "./en.json";
import { formatter, type Values } from "./format";
import { fallbackMessages, fetchMessages, type Messages, NO_LANGUAGE } from "./loading";

export type Key = keyof typeof English | keyof typeof Class | keyof ReturnType<typeof fallbackMessages>;

export const LANGUAGES = { en: "English", it: "Italiano", fr: "Français", de: "Deutsch", ru: "Русский" };

const SEAT_FACTS = ["seat", "owner", "winner"];

const catalogue = signal({ language: "en", messages: {} as Messages, format: formatter("en") });

/** The language that the player chose, or else the first of the browser's that the page speaks. */
export const chosenLanguage = computed(
  () =>
    [settings.value.language, ...navigator.languages]
      .map((tag) => tag.slice(0, 2).toLowerCase())
      .find((code) => code in LANGUAGES) ?? "en",
);

/** The language that is on the page, once one has loaded. */
export const spokenLanguage = signal<string | undefined>(undefined);

/** Loads the chosen language alone, now and whenever it changes. If that fails, it says so and keeps trying. */
export function followLanguage(): void {
  effect(() => {
    const language = chosenLanguage.value;
    let wanted = true;
    let withdraw: (() => void) | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;

    async function attempt() {
      // A change of language may come on any screen, so it brings the words of the lazy ones too.
      const messages = await (spokenLanguage.peek()
        ? fetchMessages(language, "first", "lazy")
        : fetchMessages(language, "first"));
      if (!wanted) return;
      clearTimeout(timer);
      if (messages || !spokenLanguage.peek()) speak(language, messages ?? fallbackMessages(language));
      if (messages) {
        spokenLanguage.value = language;
        return withdraw?.();
      }
      withdraw ??= report({ refusal: NO_LANGUAGE, retry: attempt });
      timer = setTimeout(attempt, RETRY_MS);
      // After an upgrade the file is gone for good, and the page must be renewed.
      checkServer();
    }

    attempt();
    return () => {
      wanted = false;
      withdraw?.();
    };
  });
}

function speak(language: string, messages: Messages): void {
  catalogue.value = { language, messages, format: formatter(language) };
  document.documentElement.lang = language;
}

/** Adds the messages of screens that fetch their own. They last until the language changes. */
export async function addMessages(language: string, part: "lazy" | "class"): Promise<void> {
  const more = await fetchMessages(language, part);
  if (!more) throw NO_LANGUAGE;
  const known = catalogue.peek();
  if (known.language === language) catalogue.value = { ...known, messages: { ...known.messages, ...more } };
}

export const hasMessage = (key: string): key is Key => key in catalogue.value.messages;

let unabridged = false;

/** Words with their squares' names even in the simple view, for those who can't see where the board points. */
export function withSquareNames(words: () => string): string {
  unabridged = true;
  try {
    return words();
  } finally {
    unabridged = false;
  }
}

/**
 * A message in the player's language. Messages are in ICU's format, and their values stay plain text.
 * One that names squares, or is too long for a turn, has a twin, ending in ".plain", for the simple view.
 */
export function t(wanted: Key, values?: Values): string {
  const { messages, format } = catalogue.value;
  const plain = `${wanted}.plain`;
  const key = plain in messages && !unabridged && isSimple() ? plain : wanted;
  return format(messages[key] ?? key, values);
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2068\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** A name whose direction of writing can't reorder the words and figures around it. */
export const bidiIsolated = (name: string) => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

const list = (type: Intl.ListFormatType) => (items: readonly (string | number)[]) =>
  new Intl.ListFormat(catalogue.value.language === "en" ? "en-GB" : catalogue.value.language, { type }).format(
    items.map(String),
  );

export const allOf = list("conjunction");
export const anyOf = list("disjunction");

const UNITS = { day: 86_400, hour: 3600, minute: 60 };

/** Seconds, in the largest unit that fits them exactly. */
export function duration(seconds: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds && seconds % size === 0) ?? ["second", 1];
  return (seconds / size).toLocaleString(catalogue.value.language, { style: "unit", unit, unitDisplay: "long" });
}

export const megabytes = (bytes: number) =>
  (bytes / 1e6).toLocaleString(catalogue.value.language, {
    style: "unit",
    unit: "megabyte",
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });

function asPercent(fraction: number, digits: number, signDisplay: "auto" | "exceptZero"): string {
  const options = {
    style: "percent",
    signDisplay,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  } as const;
  return fraction.toLocaleString(catalogue.value.language, options).replace("-", "−");
}

export const percent = (fraction: number, digits = 0) => asPercent(Math.max(fraction, 0), digits, "auto");
export const signedPercent = (fraction: number, digits = 0) => asPercent(fraction, digits, "exceptZero");

/** Why the server refused, and where in a record, as exactly as the catalogue can say it. */
export function explain({ code, problem, within }: Refusal): string {
  const key = [`reason.${problem?.reason}`, `problem.${code}`].find(hasMessage) ?? "problem.unknown";
  const facts: Values = { why: within ? explain(within) : "" };
  for (const [name, fact] of Object.entries(problem?.facts ?? {})) {
    facts[name] = Array.isArray(fact) ? anyOf(fact) : SEAT_FACTS.includes(name) ? t(`seat.${fact}` as Key) : fact;
  }
  if (facts.place) facts.place = bidiIsolated(String(facts.place));
  const why = t(key, facts);
  return facts.line ? t(facts.turn ? "place.turn" : "place.line", { ...facts, why }) : why;
}
