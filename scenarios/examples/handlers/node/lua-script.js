// Correct. One script checks the mark, sets it and writes the effect, so it does no harm when
// ioredis sends it again.
import { Redis } from "ioredis";
import { consume } from "./consume.js";

const APPLY_ONCE = `
  if redis.call('SET', KEYS[1], 1, 'NX') then
    redis.call('RPUSH', KEYS[2], ARGV[1])
  end`;

const redis = new Redis(process.env.REDIS_URL ?? "", { enableAutoPipelining: true });
redis.on("error", console.error);

await consume(20, (reference) =>
  redis.eval(APPLY_ONCE, 2, `seen:${reference}`, "effects", reference),
);
await redis.quit();
