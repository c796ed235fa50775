// Correct. The handler only adds a row to an outbox. Each instance polls that table, and charges
// under the order's own key before it marks the row as sent.
import { setTimeout as sleep } from "node:timers/promises";
import { consume } from "./consume.js";
import { pool, withClient } from "./database.js";
import { charge } from "./provider.js";

let polling = true;

function sendBatch() {
  return withClient(async (client) => {
    await client.query("BEGIN");
    const due = await client.query(
      "SELECT reference FROM outbox WHERE NOT sent LIMIT 50 FOR UPDATE SKIP LOCKED",
    );
    for (const { reference } of due.rows) {
      await charge(reference, reference);
      await client.query("UPDATE outbox SET sent = true WHERE reference = $1", [reference]);
    }
    await client.query("COMMIT");
  });
}

async function poll() {
  while (polling) {
    await sendBatch().catch((error) => console.error("cannot send:", error.message));
    await sleep(100);
  }
}

const poller = poll();
await consume(10, (reference) =>
  pool.query("INSERT INTO outbox (reference) VALUES ($1) ON CONFLICT DO NOTHING", [reference]),
);
polling = false;
await poller;
await pool.end();
