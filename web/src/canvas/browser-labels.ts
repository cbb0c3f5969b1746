// Labels in scripts that ImGui cannot shape, such as Bangla and Arabic, are the browser's to draw.

import { cssFont } from "../fonts.ts";
import type { BrowserLabel, MeasureText } from "./module.ts";

/**
 * Keeps a right-to-left name from pulling the brackets and numbers after it to its left: in code,
 * `name[0, 1]` reads left to right whatever the name's script.
 */
function isolateRightToLeft(text: string): string {
  const word = /[\p{Script=Arabic}\p{Script=Hebrew}][\p{L}\p{M}\p{N}_]*/gu;
  return text.replace(word, "\u2068$&\u2069");
}

export function textMeasurer(context: CanvasRenderingContext2D): MeasureText {
  return (text, font, size) => {
    context.font = cssFont(font, size);
    return context.measureText(isolateRightToLeft(text)).width;
  };
}

export function drawLabel(context: CanvasRenderingContext2D, label: BrowserLabel, ratio: number) {
  const { clip } = label;
  context.save();
  context.beginPath();
  context.rect(clip.x, clip.y, clip.width, clip.height);
  context.clip();
  context.direction = "ltr";
  context.font = cssFont(label.font, label.size * ratio);
  context.fillStyle = label.color;
  context.fillText(isolateRightToLeft(label.text), label.x, label.y);
  context.restore();
}
