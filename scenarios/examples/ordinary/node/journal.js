// The service's own record of its effects, in the form that ../python/journal.py describes.
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { devNull } from "node:os";

const { JOURNAL = devNull } = process.env;

/**
 * @param {string} order
 * @param {() => Promise<unknown>} act
 * @param {string} attempt the idempotency key, if the call has one
 */
export async function effect(order, act, attempt = randomUUID()) {
  appendFileSync(JOURNAL, `begin ${order} ${attempt}\n`);
  await act();
  appendFileSync(JOURNAL, `end ${order} ${attempt}\n`);
}
