/** What a square shows, as the letters of the API's rows. */
export const COVERED = "H";
export const FLAG = "F";
export const QUESTION = "Q";
export const MINE = "*";
export const EXPLODED = "X";
export const WRONG_FLAG = "W";
export const HOLE = "_";

/** @param {string} symbol */
export const isOpen = (symbol) => symbol >= "0" && symbol <= "8";
/** @param {string} symbol */
export const isOpenable = (symbol) => symbol === COVERED || symbol === QUESTION;
/** @param {string} symbol */
export const isMarkable = (symbol) => isOpenable(symbol) || symbol === FLAG;
/** @type {(symbols: string, width: number) => string[]} */
export const rowsOf = (symbols, width) => symbols.match(new RegExp(`.{${width}}`, "g")) ?? [];
