/**
 * The JSON that the server sends and takes. `minewise/web/schemas.py` is the authority.
 *
 * @typedef {"open" | "chord" | "flag" | "question" | "unmark" | "pause" | "resume"} MoveKind
 * @typedef {{kind: MoveKind, x?: number, y?: number, clock_ms: number}} Move
 * @typedef {"playing" | "won" | "lost"} Status
 * @typedef {{width: number, height: number, mines: number}} Size
 * @typedef {Size & {no_guess: boolean, grade: string | null, marked_start: boolean}} Setup
 *
 * @typedef {object} Result
 * @property {number} openings
 * @property {number} islands
 * @property {number | null} efficiency
 * @property {boolean} no_flags
 * @property {boolean} personal_best
 * @property {number | null} best_ms The record before this game.
 * @property {string | null} unranked Why the game can set no record.
 *
 * @typedef {object} GameView
 * @property {string} id
 * @property {Setup} setup
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {string[]} rows
 * @property {string[] | null} layout
 * @property {[number, number] | null} start
 * @property {Status} status
 * @property {MoveKind | null} ended_by
 * @property {boolean} paused
 * @property {number} clock_ms
 * @property {number} clicks
 * @property {number} move_count
 * @property {string | null} grade
 * @property {string | null} retry_of
 * @property {{round: number, rounds: number} | null} dealing
 * @property {(Result & {"3bv": number, "3bv_per_second": number | null}) | null} result
 *
 * @typedef {object} Settings
 * @property {boolean} question_marks
 * @property {number} hold_ms
 * @property {"auto" | "wide" | "tall"} turn
 * @property {"auto" | "on" | "off"} select_first
 * @property {boolean} sound
 * @property {string} board
 * @property {Size} custom
 * @property {boolean} no_guess
 * @property {string | null} grade
 * @property {boolean} marked_start
 *
 * @typedef {{install: string, player: string, settings: Settings}} Boot
 */
export {};
