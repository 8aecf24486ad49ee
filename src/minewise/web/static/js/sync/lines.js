/**
 * The lines of JSON in the answer to long work, as they arrive, up to the one whose `share` is 1.
 * @template {{share: number}} Line
 * @param {Response} response
 * @returns {AsyncGenerator<Line>}
 */
export async function* readProgress(response) {
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read();
    if (done) throw new Error("The answer was cut short.");
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      yield line;
      if (line.share === 1) return;
    }
  }
}
