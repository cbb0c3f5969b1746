const CODE_PREFIX = "#code=";

export interface LinkedCode {
  readonly text: string;
  /** Whether some escape was cut off or is not UTF-8. Such escapes stay as they were written. */
  readonly damaged: boolean;
}

/** The source in an address's `#code=` fragment, if it has one. */
export function linkedCode(fragment: string): LinkedCode | undefined {
  if (!fragment.startsWith(CODE_PREFIX)) {
    return undefined;
  }
  let damaged = false;
  const text = fragment.slice(CODE_PREFIX.length).replace(/(%[0-9a-f]{0,2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      damaged = true;
      return escapes;
    }
  });
  return { text, damaged };
}

/** Takes the link out of the address, so that a reload keeps what has replaced it. */
export function forgetLink(): void {
  if (location.hash.startsWith(CODE_PREFIX)) {
    history.replaceState(null, "", location.pathname + location.search);
  }
}
