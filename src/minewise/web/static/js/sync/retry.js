/** The page's one way of trying a request again. */
import { Refusal } from "./client.js";

/**
 * Makes an attempt until it succeeds, waiting twice as long after each failure. A `Refusal` is thrown at once.
 * @template Value
 * @param {(failures: number) => Promise<Value>} attempt
 * @param {object} [options]
 * @param {{aborted: boolean}} [options.signal]
 * @param {(failure: unknown, failures: number) => void} [options.onFailure] Given the number of earlier ones.
 * @param {number} [options.firstWaitMs]
 * @param {number} [options.longestWaitMs]
 * @returns {Promise<Value | undefined>} Nothing if `signal` has ended the attempts.
 */
export async function retry(attempt, { signal, onFailure, firstWaitMs = 250, longestWaitMs = 2000 } = {}) {
  for (let failures = 0; !signal?.aborted; failures++) {
    try {
      return await attempt(failures);
    } catch (error) {
      if (signal?.aborted) return;
      if (error instanceof Refusal) throw error;
      onFailure?.(error, failures);
    }
    await new Promise((resolve) => setTimeout(resolve, Math.min(firstWaitMs * 2 ** failures, longestWaitMs)));
  }
}
