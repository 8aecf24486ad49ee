/** Reads an answer while it is still arriving. */

/**
 * The parts of an answer, each as soon as its `ending` has come.
 * @param {Response} response
 * @param {string} ending
 */
export async function* readParts({ body }, ending) {
  const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const parts = (rest + piece.value).split(ending);
    rest = parts.pop() ?? "";
    yield* parts;
  }
}

/**
 * The lines of JSON in the answer to long work, up to the one whose `share` is 1.
 * @template {{share: number}} Line
 * @param {Response} response
 * @returns {AsyncGenerator<Line>}
 */
export async function* readProgress(response) {
  for await (const text of readParts(response, "\n")) {
    const line = JSON.parse(text);
    yield line;
    if (line.share === 1) return;
  }
  throw new Error("The answer was cut short.");
}
