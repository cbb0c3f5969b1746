import index from "../../examples/index.json" with { type: "json" };
import type { MessageKey } from "../messages.ts";

/** The text of each file in web/examples by its name, filled in by the bundler. */
declare const EXAMPLE_SOURCES: Record<string, string>;

export interface Example {
  readonly title: MessageKey;
  readonly detail: MessageKey;
  readonly source: string;
  /** The line that the diagram opens on. */
  readonly line: number;
}

/** The page opens with the first. */
export const EXAMPLES: readonly Example[] = index.map(({ name, line }) => ({
  title: `example.${name}.title` as MessageKey,
  detail: `example.${name}.detail` as MessageKey,
  source: EXAMPLE_SOURCES[name] ?? "",
  line,
}));
