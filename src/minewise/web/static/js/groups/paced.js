/**
 * A way to ask for a step that runs at once if it can, and otherwise once more after a gap.
 * @param {() => unknown} step
 * @param {() => number} gapMs
 */
export function paced(step, gapMs) {
  let [isWanted, isBusy] = [false, false];
  return async () => {
    isWanted = true;
    if (isBusy) return;
    for (isBusy = true; isWanted; await new Promise((resolve) => setTimeout(resolve, gapMs()))) {
      isWanted = false;
      await step();
    }
    isBusy = false;
  };
}
