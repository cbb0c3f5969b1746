const FORMAT_VERSION = 1;
const PREFIX = "stridelab.";

export type StoredRecord = Record<string, unknown>;

/** Versioned JSON records in a browser storage, which may be full or blocked. */
export class Store {
  readonly #open: () => Storage;

  /** Takes a function because merely naming `localStorage` throws where it is blocked. */
  constructor(open: () => Storage) {
    this.#open = open;
  }

  /** A record that is damaged or of another version reads as missing. */
  read(name: string): StoredRecord | undefined {
    return this.#attempt((storage) => {
      const record = JSON.parse(storage.getItem(PREFIX + name) ?? "null");
      return record?.version === FORMAT_VERSION ? record : undefined;
    });
  }

  /** Returns whether the record was stored. */
  write(name: string, record: object): boolean {
    const text = JSON.stringify({ version: FORMAT_VERSION, ...record });
    const stored = this.#attempt((storage) => {
      storage.setItem(PREFIX + name, text);
      return true;
    });
    return stored ?? false;
  }

  remove(name: string): void {
    this.#attempt((storage) => storage.removeItem(PREFIX + name));
  }

  names(): string[] {
    const keys = this.#attempt((storage) => Object.keys(storage)) ?? [];
    return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  }

  #attempt<Result>(action: (storage: Storage) => Result): Result | undefined {
    try {
      return action(this.#open());
    } catch {
      return undefined;
    }
  }
}
