/** The part of ICU's message format that the page uses. A full parser would be a tenth of the first script. */

export type Values = Record<string, string | number | boolean>;

type Part = string | { name: string; kind?: string; cases: Record<string, Part[]> };

/** Reads up to the brace that closes this message. */
function parse(tokens: string[]): Part[] {
  const parts: Part[] = [];
  for (let token = tokens.shift(); token !== undefined && token !== "}"; token = tokens.shift()) {
    parts.push(token === "{" ? parseArgument(tokens) : token);
  }
  return parts;
}

function parseArgument(tokens: string[]): Part {
  const [name = "", kind, first] = (tokens.shift() ?? "").split(",").map((word) => word.trim());
  const cases: Record<string, Part[]> = Object.create(null);
  for (let label = first; tokens.shift() === "{"; label = tokens.shift()?.trim()) cases[label ?? ""] = parse(tokens);
  return { name, kind, cases };
}

export function formatter(language: string) {
  const numbers = new Intl.NumberFormat(language);
  const plurals = new Intl.PluralRules(language);
  /** A board says dozens of messages at every step of a cube. */
  const parsed = new Map<string, Part[]>();

  function fill(part: Part, values: Values, count?: number): string {
    if (typeof part === "string") return count === undefined ? part : part.replaceAll("#", numbers.format(count));
    const { name, kind, cases } = part;
    if (!(name in values)) throw new Error(`A message lacks its value for "${name}".`);
    const value = values[name];
    if (!kind) return String(value ?? "");
    if (kind === "number") return numbers.format(Number(value));
    const counted = kind === "plural" ? Number(value) : undefined;
    const fitting = counted === undefined ? cases[`${value}`] : (cases[`=${value}`] ?? cases[plurals.select(counted)]);
    return (fitting ?? cases.other ?? []).map((inner) => fill(inner, values, counted)).join("");
  }

  return (message: string, values: Values = {}): string => {
    const parts = parsed.get(message) ?? parse(message.split(/([{}])/));
    parsed.set(message, parts);
    return parts.map((part) => fill(part, values)).join("");
  };
}
