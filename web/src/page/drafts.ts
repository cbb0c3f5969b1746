import type { Store } from "./store.ts";

const DRAFT_PREFIX = "draft.";
const TAB_RECORD = "tab";

/** What the editor shows. Without a `draft` it is borrowed: an example or a link. */
export interface Script {
  readonly text: string;
  readonly draft?: string;
}

export interface Draft extends Script {
  readonly draft: string;
  readonly savedAt: number;
}

/**
 * Keeps the reader's text. Editing a borrowed script starts a new draft, so examples and links
 * never replace one. Each browser tab also remembers what it shows, for a reload.
 */
export class Drafts {
  readonly #lasting: Store;
  readonly #tab: Store;
  #shown: Script = { text: "" };
  #running = false;

  constructor(lasting: Store, tab: Store) {
    this.#lasting = lasting;
    this.#tab = tab;
  }

  /** Newest first. */
  list(): Draft[] {
    return this.#lasting
      .names()
      .filter((name) => name.startsWith(DRAFT_PREFIX))
      .flatMap((name) => this.#read(name) ?? [])
      .sort((first, second) => second.savedAt - first.savedAt);
  }

  /** What this tab showed before a reload, or else the newest draft. */
  restore(): { script: Script; unfinished: boolean } | undefined {
    const { text, draft, running } = this.#tab.read(TAB_RECORD) ?? {};
    if (typeof text === "string") {
      const script = typeof draft === "string" ? { text, draft } : { text };
      return { script, unfinished: running === true };
    }
    const [newest] = this.list();
    return newest && { script: newest, unfinished: false };
  }

  show(script: Script): void {
    this.#shown = { text: script.text, draft: script.draft };
    this.#rememberTab();
  }

  /** Saves an edit of what is shown. Returns whether the browser stored it. */
  edit(text: string): boolean {
    const draft = this.#ownDraft() ?? newDraftName();
    if (text.trim() === "") {
      this.#lasting.remove(draft);
      this.show({ text });
      return true;
    }
    this.show({ text, draft });
    return this.#lasting.write(draft, { text, savedAt: Date.now() });
  }

  /** Notes a run in progress, so that a reload does not start again what may have hung the tab. */
  setRunning(running: boolean): void {
    this.#running = running;
    this.#rememberTab();
  }

  /** The draft being shown, unless another tab has changed it since. */
  #ownDraft(): string | undefined {
    const { draft, text } = this.#shown;
    return draft !== undefined && this.#read(draft)?.text === text ? draft : undefined;
  }

  #read(draft: string): Draft | undefined {
    const { text, savedAt } = this.#lasting.read(draft) ?? {};
    const isValid = typeof text === "string" && typeof savedAt === "number";
    return isValid ? { draft, text, savedAt } : undefined;
  }

  #rememberTab(): void {
    if (!this.#tab.write(TAB_RECORD, { ...this.#shown, running: this.#running })) {
      // An outdated record would hide the newer draft after a reload.
      this.#tab.remove(TAB_RECORD);
    }
  }
}

function newDraftName(): string {
  return DRAFT_PREFIX + Math.random().toString(36).slice(2);
}
