/** The board in a player's picture, as a canvas of square squares with a margin. The rest is let go at once. */
/** @import {Sighting} from "#api" */
import { make } from "../lib/dom.js";

/** How many squares' worth is kept on each side, so that the board's own edges can be seen. */
export const MARGIN = 1;
const LARGEST_SQUARE_PX = 112;
/** It bounds the memory, and lets the picture fit in a tab's storage on its way between pages. */
const LONGEST_SIDE_PX = 2048;
const BEYOND_THE_PICTURE = "#6b7391";

/** @type {(context: HTMLCanvasElement) => CanvasRenderingContext2D} */
export const penOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {(address: string) => Promise<HTMLImageElement>} An image element is upright in every browser. */
async function loadImage(address) {
  const image = make("img", { src: address });
  await image.decode();
  return image;
}

/**
 * @param {Blob} file
 * @param {Sighting} sighting
 * @returns {Promise<HTMLCanvasElement | undefined>} Nothing if this browser cannot decode the file.
 */
export async function cutOutBoard(file, { rows, box: [left, top, right, bottom] }) {
  const address = URL.createObjectURL(file);
  const image = await loadImage(address).catch(() => undefined);
  if (!image) return void URL.revokeObjectURL(address);
  const [columns, lines] = [rows[0].length, rows.length];
  const longest = Math.max(columns, lines) + 2 * MARGIN;
  const side = Math.min(LARGEST_SQUARE_PX, Math.floor(LONGEST_SIDE_PX / longest));
  const canvas = make("canvas", {
    width: (columns + 2 * MARGIN) * side,
    height: (lines + 2 * MARGIN) * side,
  });
  const [width, height] = [(columns * side) / (right - left), (lines * side) / (bottom - top)];
  const pen = penOf(canvas);
  pen.fillStyle = BEYOND_THE_PICTURE;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, MARGIN * side - left * width, MARGIN * side - top * height, width, height);
  URL.revokeObjectURL(address);
  return canvas;
}

/** @param {HTMLCanvasElement} picture */
export const packPicture = (picture) => picture.toDataURL("image/jpeg", 0.9);

/** @type {(packed: string) => Promise<HTMLCanvasElement>} */
export async function unpackPicture(packed) {
  const image = await loadImage(packed);
  const canvas = make("canvas", { width: image.width, height: image.height });
  penOf(canvas).drawImage(image, 0, 0);
  return canvas;
}
