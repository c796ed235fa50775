// The client of a payment provider, which takes each idempotency key once.
import { effect } from "../../ordinary/node/journal.js";

/**
 * Rejects unless the provider answers with success.
 * @param {string} reference
 * @param {string} key
 */
export function charge(reference, key) {
  const post = async () => {
    const reply = await fetch(`${process.env.PROVIDER_URL}/charge`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Idempotency-Key": key },
      body: JSON.stringify({ reference, cents: 1999 }),
    });
    await reply.arrayBuffer();
    if (!reply.ok) {
      throw new Error(`the provider answered ${reply.status}`);
    }
  };
  return effect(reference, post, key);
}
