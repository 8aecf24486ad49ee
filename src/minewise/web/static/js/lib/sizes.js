import { counted } from "./numbers.js";

/** @type {(width: number, height: number, mines: number) => string} As `measures_of` in `modes/base/sizes.py`. */
export const measuresOf = (width, height, mines) => `${width}×${height}, ${counted(mines, "mine")}`;
