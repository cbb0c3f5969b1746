import type { Frame, Surface } from "./module.ts";

const WHEEL_PIXELS_PER_NOTCH = 100;
const WHEEL_LINES_PER_NOTCH = 3;
const MAIN_BUTTON = 0;

/** The swipes that would not scroll the diagram, and so belong to the page. */
function pagePans({ canScrollUp, canScrollDown }: Frame): string {
  if (canScrollUp) {
    return canScrollDown ? "" : "pan-down";
  }
  return canScrollDown ? "pan-up" : "pan-y";
}

/** Feeds ImGui from one canvas's own events, so the rest of the page keeps its keys and its wheel. */
export class CanvasInput {
  readonly #canvas: HTMLCanvasElement;
  readonly #surface: Surface;
  readonly #onInput: () => void;
  #frame: Frame | undefined;

  constructor(
    canvas: HTMLCanvasElement,
    surface: Surface,
    onInput: () => void,
    signal: AbortSignal,
  ) {
    this.#canvas = canvas;
    this.#surface = surface;
    this.#onInput = onInput;
    const options = { signal, passive: false };
    canvas.addEventListener("pointermove", (event) => this.#move(event), options);
    canvas.addEventListener("pointerdown", (event) => this.#press(event, true), options);
    canvas.addEventListener("pointerup", (event) => this.#press(event, false), options);
    canvas.addEventListener("pointercancel", () => this.#leave(), options);
    canvas.addEventListener("pointerleave", () => this.#leave(), options);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), options);
    canvas.addEventListener("keydown", (event) => this.#key(event), options);
  }

  /** Takes from a frame what the pointer is over, and which gestures the diagram has a use for. */
  follow(frame: Frame): void {
    this.#frame = frame;
    this.#canvas.title = frame.hint;
    this.#canvas.style.cursor = frame.pointing ? "pointer" : "";
    // A browser that knows no one-way pans ignores the second value and keeps the first.
    this.#canvas.style.touchAction = "pinch-zoom";
    this.#canvas.style.touchAction = `${pagePans(frame)} pinch-zoom`;
  }

  #move(event: PointerEvent): void {
    const box = this.#canvas.getBoundingClientRect();
    const scale = this.#canvas.width / box.width;
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    this.#surface.movePointer(x * scale, y * scale, event.pointerType === "touch");
    this.#onInput();
  }

  #press(event: PointerEvent, down: boolean): void {
    if (event.button !== MAIN_BUTTON || !event.isPrimary) {
      return;
    }
    if (down && event.isTrusted) {
      this.#canvas.setPointerCapture(event.pointerId);
    }
    this.#move(event);
    this.#surface.setButton(down);
  }

  #leave(): void {
    this.#surface.removePointer();
    this.#surface.setButton(false);
    this.#onInput();
  }

  #wheel(event: WheelEvent): void {
    const scrolls = event.deltaY < 0 ? this.#frame?.canScrollUp : this.#frame?.canScrollDown;
    // With Ctrl the wheel zooms the page.
    if (!scrolls || event.ctrlKey) {
      return;
    }
    event.preventDefault();
    const inPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    const notch = inPixels ? WHEEL_PIXELS_PER_NOTCH : WHEEL_LINES_PER_NOTCH;
    this.#surface.turnWheel(-event.deltaY / notch);
    this.#onInput();
  }

  #key(event: KeyboardEvent): void {
    // Many layouts type brackets with AltGr, which some systems report as Ctrl+Alt.
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (chord && !event.getModifierState("AltGraph")) {
      return;
    }
    if (this.#surface.pressKey(event.key, event.shiftKey)) {
      event.preventDefault();
    }
    this.#onInput();
  }
}
