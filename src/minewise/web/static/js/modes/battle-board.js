/** @import {Battle, Effect, GameView, MoveKind} from "#api" */
/** @import {Move} from "../lib/types.js" */
import { Board } from "../game/predict.js";
import { COVERED, FLAG } from "../lib/symbols.js";

/** A board in a boss fight: attacks change it, a mine costs time, and a cleared board gives way to the next. */
export class BattleBoard extends Board {
  /** @param {GameView} view */
  constructor(view) {
    super(view);
    this.battle = /** @type {Battle} */ (view.scene?.battle);
    this.effects = this.battle.effects;
    this.nextLayout = this.battle.next_layout?.join("");
  }

  get deadline() {
    return this.battle.deadline_ms - this.minesHit * this.battle.mine_cost_ms;
  }

  get limit() {
    return Math.min(this.deadline, this.battle.horizon_ms);
  }

  /** @param {number} clock */
  secondsAt(clock) {
    return Math.max(0, Math.ceil((this.deadline - clock) / 1000));
  }

  /** @param {number} square */
  hides(square) {
    return this.under("hide").includes(square);
  }

  /** @param {Effect["kind"]} kind The squares that such effects hold at the time of the last move. */
  under(kind) {
    const holds = this.effects.filter((effect) => effect.kind === kind && effect.from_ms <= this.clock);
    return holds.flatMap((effect) => (this.clock < effect.until_ms ? this.squares(effect.squares) : []));
  }

  /** @param {Move} move */
  apply(move) {
    if (this.status !== "playing") return;
    const { x = NaN, y = NaN, clock_ms } = move;
    for (const { kind, squares, from_ms } of this.effects) {
      for (const square of this.clock < from_ms && from_ms <= clock_ms ? this.squares(squares) : [])
        if (kind === "cover" || (kind === "unflag" && this.cells[square] === FLAG))
          this.cells[square] = COVERED;
    }
    this.clock = clock_ms;
    if (!this.under("lock").includes(y * this.width + x)) super.apply(move);
  }

  /** @type {(status: "won" | "lost", kind: MoveKind, layout: string) => void} */
  finish(status, kind, layout) {
    if (status === "lost" || !this.nextLayout) return super.finish(status, kind, layout);
    this.cells.fill(COVERED);
    Object.assign(this, { layout: this.nextLayout, nextLayout: undefined, effects: [] });
  }
}
