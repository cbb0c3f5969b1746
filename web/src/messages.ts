import english from "../locales/en.json" with { type: "json" };

export type MessageKey = keyof typeof english;

/** The text for a key of the locale file, with each `{name}` replaced by its value. */
export function message(key: MessageKey, values: Record<string, string | number> = {}): string {
  return english[key].replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}
