import { IntlMessageFormat } from "intl-messageformat";
import { expect, test } from "vitest";
import { formatter } from "./format";

const FILES = import.meta.glob<Record<string, string>>("./**/*.json", { import: "default", eager: true });
const SAMPLES = [0, 1, 2, 5, 21, 1.5, 12345, "{x} #<b>"];

test.each(Object.entries(FILES))("every message of %s reads as ICU has it", (path, messages) => {
  const language = path.slice(-"xx.json".length, -".json".length);
  const format = formatter(language);
  for (const message of Object.values(messages)) {
    const reference = new IntlMessageFormat(message, language, undefined, { ignoreTag: true });
    const words = [...new Set(message.match(/\w+(?= ?\{)/g))];
    const names = [...message.matchAll(/\{(\w+)[,}]/g)].map(([, name]) => name);
    const samples = /select|plural|number/.test(message) ? [...SAMPLES, ...words] : SAMPLES.slice(-1);
    for (const shift of samples.keys()) {
      const values = Object.fromEntries(names.map((name, at) => [name, samples[(at + shift) % samples.length]]));
      expect(format(message, values), message).toBe(reference.format(values));
    }
  }
});

test("a missing value is named", () => {
  expect(() => formatter("en")("Hello, {name}")).toThrow('"name"');
});
