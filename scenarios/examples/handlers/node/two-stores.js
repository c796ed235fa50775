// Writes to Redis inside a PostgreSQL transaction. A rollback undoes the inbox row and leaves the
// write, so the redelivery repeats it.
import { createClient } from "@redis/client";
import { consume } from "./consume.js";
import { pool, withClient } from "./database.js";

const redis = createClient({ url: process.env.REDIS_URL }).on("error", console.error);
await redis.connect();

await consume(4, (reference) =>
  withClient(async (client) => {
    await client.query("BEGIN");
    const added = await client.query({
      name: "mark",
      text: "INSERT INTO inbox VALUES ($1) ON CONFLICT DO NOTHING",
      values: [reference],
    });
    if (added.rowCount === 1) {
      await redis.rPush("effects", reference);
    }
    await client.query("COMMIT");
  }),
);
await Promise.all([pool.end(), redis.close()]);
