/** The answer as one picture: the player's board with its marks, numbered lines, and the proof in words. */
/** @import {Analysis} from "#api" */
/** @import {Place} from "../lib/types.js" */
/** @import {Draft} from "./draft.js" */
import { MARGIN, penOf } from "../coach/picture.js";
import { make } from "../lib/dom.js";
import { clamp, counted } from "../lib/numbers.js";
import { doubtsOf, heightOf, placeOf, SIDES } from "./draft.js";
import { findingsOf, hintOf } from "./findings.js";
import { verdictOf, wordDoubts } from "./verdict.js";

const COLOURS = {
  page: "#1a2135",
  text: "#edf1fb",
  muted: "#a3afce",
  safe: "#14772f",
  mine: "#c2182c",
  cited: "#f0a500",
  answer: "#ff3fc8",
  doubt: "#8b3dff",
};
const WIDTH_PX = { least: 900, most: 1600 };
const TALLEST_BOARD_PX = 1400;
const [PAD_PX, RULER_PX, TEXT_PX, LINE_PX] = [32, 36, 26, 36];
/** How much of the picture is shown past each edge, in squares. */
const RIM = 0.5;
const MOST_STEPS = 8;
const FONT = "system-ui, sans-serif";
/** The marks of `notes.css`, on a square of 24. */
const TICK = "M8.5 12l2.5 2.5 4.5-5";
const SPIKES = "M12 6.5v11M6.5 12h11M8.1 8.1l7.8 7.8m0-7.8l-7.8 7.8";

/** @typedef {{text: string, font: string, colour: string}} Line */

/** @type {(picture: HTMLCanvasElement, draft: Draft, analysis: Partial<Analysis>) => HTMLCanvasElement} */
export function drawPoster(picture, draft, analysis) {
  const [columns, rows] = [draft.width + 2 * RIM, heightOf(draft) + 2 * RIM];
  const natural = picture.width / (draft.width + 2 * MARGIN);
  const around = 2 * (PAD_PX + RULER_PX);
  const side = Math.floor(Math.min(natural, (WIDTH_PX.most - around) / columns, TALLEST_BOARD_PX / rows));
  const canvas = make("canvas", { width: clamp(columns * side + around, WIDTH_PX.least, WIDTH_PX.most) });
  const pen = penOf(canvas);
  const lines = writeCaption(draft, analysis).flatMap((line) => wrap(pen, line, canvas.width - 2 * PAD_PX));
  const captionTop = PAD_PX + RULER_PX + rows * side + PAD_PX;
  canvas.height = captionTop + lines.length * LINE_PX + PAD_PX;
  pen.fillStyle = COLOURS.page;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.textBaseline = "middle";
  for (const [index, { text, font, colour }] of lines.entries()) {
    Object.assign(pen, { font, fillStyle: colour });
    pen.fillText(text, PAD_PX, captionTop + (index + 0.5) * LINE_PX);
  }

  pen.translate(Math.round((canvas.width - draft.width * side) / 2), PAD_PX + RULER_PX + RIM * side);
  const [skipped, rim] = [(MARGIN - RIM) * natural, -RIM * side];
  pen.drawImage(
    picture,
    skipped,
    skipped,
    columns * natural,
    rows * natural,
    rim,
    rim,
    columns * side,
    rows * side,
  );
  drawRulers(pen, draft, side);
  pen.scale(side / 24, side / 24);
  drawMarks(pen, draft, analysis);
  return canvas;
}

/** @type {(draft: Draft, analysis: Partial<Analysis>) => Line[]} */
function writeCaption(draft, analysis) {
  const { title, summary } = verdictOf(analysis, draft, analysis.fault ?? "");
  const { headline = "", steps = [] } = hintOf(analysis, draft) ?? {};
  // The last steps are those that reach the verdict.
  const skipped = Math.max(0, steps.length - MOST_STEPS);
  const proof = steps.map(({ text }, index) => (steps.length > 1 ? `${index + 1}. ${text}` : text));
  /** @type {(weight: number, scale: number, colour: string, ...texts: (string | 0)[]) => Line[]} */
  const set = (weight, scale, colour, ...texts) =>
    texts.flatMap((text) => (text ? { text, font: `${weight} ${TEXT_PX * scale}px ${FONT}`, colour } : []));
  return [
    ...set(800, 1.25, COLOURS.text, title),
    ...set(400, 1, COLOURS.muted, summary, doubtsOf(draft).length && wordDoubts(draft)),
    ...set(400, 1, COLOURS.muted, skipped && `After ${counted(skipped, "earlier step")}:`),
    ...set(400, 1, COLOURS.text, ...proof.slice(skipped)),
    ...set(700, 1, COLOURS.text, steps.at(-1)?.guess ? "" : headline),
    ...set(400, 0.8, COLOURS.muted, "Worked out by Minewise"),
  ];
}

/** @type {(pen: CanvasRenderingContext2D, line: Line, room: number) => Line[]} */
function wrap(pen, line, room) {
  pen.font = line.font;
  /** @type {string[]} */
  const texts = [];
  for (const word of line.text.split(" ")) {
    const longer = `${texts.at(-1)} ${word}`;
    if (texts.length && pen.measureText(longer).width <= room) texts[texts.length - 1] = longer;
    else texts.push(word);
  }
  return texts.map((text) => ({ ...line, text }));
}

/** @type {(pen: CanvasRenderingContext2D, draft: Draft, side: number) => void} The proof names rows and columns. */
function drawRulers(pen, draft, side) {
  const font = `${Math.min(20, side * 0.6)}px ${FONT}`;
  Object.assign(pen, { font, fillStyle: COLOURS.muted, textAlign: "center" });
  const outside = -RIM * side - RULER_PX / 2;
  for (let x = 0; x < draft.width; x++) pen.fillText(`${x + 1}`, (x + 0.5) * side, outside);
  for (let y = 0; y < heightOf(draft); y++) pen.fillText(`${y + 1}`, outside, (y + 0.5) * side);
}

/** @type {(pen: CanvasRenderingContext2D, draft: Draft, analysis: Partial<Analysis>) => void} */
function drawMarks(pen, draft, analysis) {
  /** @type {(places: Place[], path: string, look: {fill?: string, line?: string, width?: number, dash?: number}) => void} */
  function stamp(places, path, { fill = "#0000", line = "#0000", width = 2, dash = 0 }) {
    Object.assign(pen, { fillStyle: fill, strokeStyle: line, lineWidth: width, lineCap: "round" });
    pen.setLineDash(dash ? [dash, 1.5 * dash] : []);
    for (const [x, y] of places) {
      const shape = new Path2D();
      shape.addPath(new Path2D(path), { e: 24 * x, f: 24 * y });
      pen.fill(shape);
      pen.stroke(shape);
    }
  }
  /** @param {number} radius */
  const disc = (radius) => `M12 ${12 - radius}a${radius} ${radius} 0 1 0 .01 0z`;
  /** @param {number[]} squares */
  const at = (squares) => squares.map((square) => placeOf(draft, square));

  const [right, bottom] = [24 * draft.width, 24 * heightOf(draft)];
  const edges = {
    top: `M0 0H${right}`,
    right: `M${right} 0V${bottom}`,
    bottom: `M0 ${bottom}H${right}`,
    left: `M0 0V${bottom}`,
  };
  for (const side of SIDES)
    if (draft.edges[side] !== "wall")
      stamp([[0, 0]], edges[side], { line: COLOURS.doubt, width: 1.5, dash: 3 });
  const hint = hintOf(analysis, draft);
  const { safe, mines } = findingsOf(analysis, draft);
  const cited = hint?.steps.slice(-MOST_STEPS).flatMap(({ numbers }) => numbers) ?? [];
  const guess = hint?.steps.at(-1)?.guess;
  stamp(cited, "M1 1h22v22H1z", { line: COLOURS.cited, width: 1.6 });
  stamp(at(draft.unsure), disc(10.5), { line: COLOURS.doubt, dash: 2 });
  stamp(at(safe), disc(7), { fill: COLOURS.safe, line: "#fff", width: 1.2 });
  stamp(at(safe), TICK, { line: "#fff" });
  stamp(at(mines), disc(8.5), { fill: "#fff", line: COLOURS.mine, width: 1.4 });
  stamp(at(mines), SPIKES + disc(3.1), { fill: COLOURS.mine, line: COLOURS.mine, width: 1.4 });
  stamp(hint ? [guess ?? hint.square] : [], "M1 1h22v22H1z", { line: COLOURS.answer, width: 2.6 });
}
