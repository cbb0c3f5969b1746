import { button, element, icon, toggle } from "../dom.ts";
import type { TimedOutcome } from "../engine/protocol.ts";
import { message } from "../messages.ts";

export interface RunBarListener {
  onRun(): void;
  onStop(): void;
  onOptions(): void;
}

function summary({ ending, status, milliseconds }: TimedOutcome): string {
  const time =
    milliseconds < 1000
      ? message("time.milliseconds", { count: Math.max(1, Math.round(milliseconds)) })
      : message("time.seconds", { count: (milliseconds / 1000).toFixed(1) });
  return message(`status.${ending}`, { time, status });
}

/** Run, Stop, the run's options, and how the last run ended. */
export class RunBar {
  readonly element: HTMLElement;
  readonly status = element("span", { class: "sl-run-status", role: "status" });
  readonly #stop: HTMLButtonElement;
  readonly #pretendGpu: HTMLInputElement;

  constructor({ onRun, onStop, onOptions }: RunBarListener) {
    const run = button("sl-button sl-primary", onRun, icon("play"), message("run.run"));
    const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);
    const shortcut = element("kbd", {}, message(isApple ? "run.appleKeys" : "run.keys"));
    this.#stop = button("sl-button", onStop, icon("stop"), message("run.stop"));
    this.#stop.disabled = true;
    const gpu = toggle(message("gpu.label"), onOptions);
    gpu.element.title = message("gpu.explanation");
    this.#pretendGpu = gpu.input;
    this.element = element("div", { class: "sl-run-bar" }, run, this.#stop, shortcut, gpu.element);
  }

  get pretendCuda(): boolean {
    return this.#pretendGpu.checked;
  }

  showWaiting(): void {
    this.#show("loading", message("status.loading"));
    this.#stop.disabled = false;
  }

  /** The engine is there, so a run that is still waiting has begun. */
  showLoaded(): void {
    if (this.status.dataset.state === "loading") {
      this.#show("running", message("status.running"));
    }
  }

  showOutcome(outcome: TimedOutcome): void {
    const text = summary(outcome);
    this.#show(outcome.ending, this.pretendCuda ? message("status.onPretendGpu", { text }) : text);
    this.#stop.disabled = true;
  }

  #show(state: string, text: string): void {
    this.status.dataset.state = state;
    this.status.textContent = text;
  }
}
