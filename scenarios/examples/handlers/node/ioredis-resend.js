// Writes the mark and the effect in one transaction, under WATCH, which is safe against crashes and
// other instances. By default, ioredis sends unanswered commands again on its next connection. That
// connection watches nothing, so a transaction whose reply was lost runs twice.
import { Redis } from "ioredis";
import { consume } from "./consume.js";

const redis = new Redis(process.env.REDIS_URL ?? "").on("error", console.error);

// WATCH belongs to the connection, so orders are taken one at a time.
await consume(1, async (reference) => {
  const mark = `seen:${reference}`;
  await redis.watch(mark);
  if (await redis.exists(mark)) {
    await redis.unwatch();
    return;
  }
  const replies = await redis.multi().set(mark, 1).rpush("effects", reference).exec();
  if (replies === null) {
    console.log("another instance took", reference);
  }
});
await redis.quit();
