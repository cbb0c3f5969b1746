import { button, element, icon } from "../dom.ts";

export interface MenuItem {
  readonly title: string;
  readonly detail: string;
  choose(): void;
}

export interface MenuSection {
  readonly title: string;
  readonly items: readonly MenuItem[];
}

/** A button that opens a list. `sections` is asked anew each time. */
export class Menu {
  readonly element: HTMLElement;
  readonly #sections: () => MenuSection[];
  readonly #opener: HTMLButtonElement;
  readonly #list: HTMLElement;

  constructor(label: string, sections: () => MenuSection[]) {
    this.#sections = sections;
    const toggle = () => (this.#list.hidden ? this.#open() : this.#close());
    this.#opener = button("sl-button", toggle, label, icon("chevron"));
    this.#opener.setAttribute("aria-haspopup", "menu");
    this.#list = element("div", { class: "sl-menu-list", role: "menu", "aria-label": label });
    this.element = element("div", { class: "sl-menu" }, this.#opener, this.#list);
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    for (const type of ["pointerdown", "focusin"]) {
      document.addEventListener(type, (event) => {
        if (!event.composedPath().includes(this.element)) {
          this.#close();
        }
      });
    }
    this.#close();
  }

  #open(): void {
    const filled = this.#sections().filter((section) => section.items.length > 0);
    this.#list.replaceChildren(...filled.map((section) => this.#group(section)));
    this.#list.hidden = false;
    this.#opener.ariaExpanded = "true";
    this.#list.querySelector("button")?.focus();
  }

  #close(): void {
    this.#list.hidden = true;
    this.#opener.ariaExpanded = "false";
  }

  #dismiss(): void {
    this.#close();
    this.#opener.focus();
  }

  #group({ title, items }: MenuSection): HTMLElement {
    const heading = element("div", { class: "sl-caption", "aria-hidden": "true" }, title);
    const entries = items.map((item) => this.#entry(item));
    return element("div", { role: "group", "aria-label": title }, heading, ...entries);
  }

  #entry(item: MenuItem): HTMLElement {
    const choose = () => {
      this.#dismiss();
      item.choose();
    };
    const title = element("strong", {}, item.title);
    const entry = button("sl-menu-item", choose, title, element("span", {}, item.detail));
    entry.role = "menuitem";
    entry.tabIndex = -1;
    return entry;
  }

  #onKey(event: KeyboardEvent): void {
    if (this.#list.hidden) {
      return;
    }
    if (event.key === "Escape") {
      this.#dismiss();
      return;
    }
    const entries = [...this.#list.querySelectorAll("button")];
    const current = entries.indexOf(event.target as HTMLButtonElement);
    const targets: Record<string, number> = {
      ArrowDown: (current + 1) % entries.length,
      ArrowUp: current - 1,
      Home: 0,
      End: -1,
    };
    const target = targets[event.key];
    if (target !== undefined) {
      event.preventDefault();
      entries.at(target)?.focus();
    }
  }
}
