// Acks, then works. A crash between the two loses the order.
import { redis, serve } from "./service.js";

await serve(async (orderId, ack) => {
  ack();
  const carrier = (await redis.get("carrier")) ?? "post";
  await redis.rPush("shipments", JSON.stringify({ orderId, carrier }));
});
