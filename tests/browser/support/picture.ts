import type { Locator } from "playwright-core";
import { PNG } from "pngjs";
import type { Rect } from "../../../web/src/canvas/module.ts";

/** The pixels of a canvas. Areas are given in CSS pixels. */
export class Picture {
  readonly #image: PNG;
  readonly #ratio: number;

  constructor(image: PNG, ratio: number) {
    this.#image = image;
    this.#ratio = ratio;
  }

  static async of(canvas: Locator): Promise<Picture> {
    const { url, ratio } = await canvas.evaluate((element: HTMLCanvasElement) => ({
      url: element.toDataURL(),
      ratio: element.width / element.getBoundingClientRect().width,
    }));
    const bytes = Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
    return new Picture(PNG.sync.read(bytes), ratio);
  }

  /** Each pixel as 0xRRGGBBAA, row by row. */
  pixels(area?: Rect): number[] {
    const { width, height, data } = this.#image;
    const scaled = (length: number) => Math.round(length * this.#ratio);
    const [left, top] = area ? [scaled(area.x), scaled(area.y)] : [0, 0];
    const right = area ? Math.min(width, left + scaled(area.width)) : width;
    const bottom = area ? Math.min(height, top + scaled(area.height)) : height;
    const pixels: number[] = [];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        pixels.push(data.readUInt32BE((y * width + x) * 4));
      }
    }
    return pixels;
  }

  /** The share of the area's pixels that differ in the other picture, from 0 to 1. */
  change(other: Picture, area?: Rect): number {
    const [ours, theirs] = [this.pixels(area), other.pixels(area)];
    return ours.filter((pixel, index) => pixel !== theirs[index]).length / ours.length;
  }

  /** A rebuilt font atlas may round a few pixels of text differently. */
  looksLike(other: Picture): boolean {
    return this.change(other) < 0.001;
  }

  /** For a cell, its fill. */
  commonestColor(area: Rect): number | undefined {
    const groups = [...Map.groupBy(this.pixels(area), (pixel) => pixel).values()];
    return groups.sort((first, second) => second.length - first.length)[0]?.[0];
  }

  /** A blank canvas has one colour; smoothed text and shapes have hundreds. */
  get isDrawn(): boolean {
    return new Set(this.pixels()).size > 100;
  }

  /** The mean of the green channel, from 0 to 255. */
  get brightness(): number {
    const pixels = this.pixels();
    return pixels.reduce((sum, pixel) => sum + ((pixel >>> 16) & 0xff), 0) / pixels.length;
  }

  /** The greatest step in brightness between neighbours in a column. Blurring lowers it. */
  get steepestEdge(): number {
    const greens = this.pixels().map((pixel) => (pixel >>> 16) & 0xff);
    const step = (green: number, index: number) =>
      Math.abs(green - (greens[index - this.#image.width] ?? green));
    return greens.reduce((most, green, index) => Math.max(most, step(green, index)), 0);
  }
}
