import { button, element, icon } from "../dom.ts";
import { message } from "../messages.ts";

/** One remark of the page's own, kept apart from what the script prints. */
export class Notice {
  readonly element: HTMLElement;
  readonly #text = element("span", { role: "alert" });

  constructor() {
    const dismiss = button("sl-icon-button", () => this.hide(), icon("close"));
    dismiss.ariaLabel = message("notice.dismiss");
    this.element = element("div", { class: "sl-notice", hidden: "" }, this.#text, dismiss);
  }

  show(text: string): void {
    this.element.hidden = false;
    this.#text.textContent = text;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
