import type { Theme } from "../theme.ts";
import type { Store } from "./store.ts";

const RECORD = "theme";

/** The page's theme: the system's, until the reader chooses one. */
export class ThemeChoice {
  readonly #store: Store;
  readonly #apply: (theme: Theme) => void;
  readonly #systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  #chosen: Theme | undefined;

  constructor(store: Store, apply: (theme: Theme) => void) {
    this.#store = store;
    this.#apply = apply;
    const stored = store.read(RECORD)?.theme;
    this.#chosen = stored === "light" || stored === "dark" ? stored : undefined;
    this.#systemIsDark.addEventListener("change", () => apply(this.current));
  }

  get current(): Theme {
    return this.#chosen ?? (this.#systemIsDark.matches ? "dark" : "light");
  }

  toggle(): void {
    this.#chosen = this.current === "dark" ? "light" : "dark";
    this.#store.write(RECORD, { theme: this.#chosen });
    this.#apply(this.#chosen);
  }
}
