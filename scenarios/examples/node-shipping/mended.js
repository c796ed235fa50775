// Works, then acks. One script records the order and ships it, so a redelivery ships nothing.
import { redis, serve } from "./service.js";

const SHIP_ONCE = `
  if redis.call('SET', KEYS[1], 1, 'NX', 'EX', 7 * 86400) then
    redis.call('RPUSH', KEYS[2], ARGV[1])
  end`;

await serve(async (orderId, ack) => {
  const carrier = (await redis.get("carrier")) ?? "post";
  await redis.eval(SHIP_ONCE, {
    keys: [`shipped:${orderId}`, "shipments"],
    arguments: [JSON.stringify({ orderId, carrier })],
  });
  ack();
});
