// Inserts the order, and then records it as done. A failure in between repeats the order.
// The lock keeps two instances from working on one order at once.
import { consume } from "./consume.js";
import { pool, withClient } from "./database.js";

await consume(4, (reference) =>
  withClient(async (client) => {
    await client.query("SELECT pg_advisory_lock(hashtext($1))", [reference]);
    const seen = await client.query("SELECT 1 FROM inbox WHERE message_id = $1", [reference]);
    if (seen.rowCount === 0) {
      await client.query("INSERT INTO orders (reference) VALUES ($1)", [reference]);
      await client.query("INSERT INTO inbox VALUES ($1)", [reference]);
    }
    await client.query("SELECT pg_advisory_unlock(hashtext($1))", [reference]);
  }),
);
await pool.end();
