// What both forms share: the connections, and stopping on SIGTERM.
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@redis/client";
import amqp from "amqplib";

/** @typedef {(orderId: string, ack: () => void) => Promise<void>} Handler */

const { AMQP_URL, REDIS_URL, QUEUE = "orders" } = process.env;

export const redis = await createClient({ url: REDIS_URL }).on("error", console.error).connect();

/**
 * Handles orders until SIGTERM, and connects again whenever the connection is lost.
 * @param {Handler} handle
 */
export async function serve(handle) {
  let stopping = false;
  const stopped = new Promise((resolve) => process.once("SIGTERM", resolve)).then(() => {
    stopping = true;
  });
  while (!stopping) {
    await consume(handle, stopped).catch((error) => {
      console.error("connecting again after", error);
      return sleep(1000);
    });
  }
  await redis.close();
}

/**
 * @param {Handler} handle
 * @param {Promise<void>} stopped
 */
async function consume(handle, stopped) {
  const connection = await amqp.connect(`${AMQP_URL}?heartbeat=5`);
  connection.on("error", console.error);
  try {
    const channel = await connection.createChannel();
    channel.on("error", console.error);
    const closed = new Promise((resolve) => channel.once("close", resolve));
    await channel.prefetch(20);
    const running = new Set();
    const { consumerTag } = await channel.consume(QUEUE, (message) => {
      if (message === null) {
        channel.close().catch(console.error); // The broker cancelled the subscription.
        return;
      }
      const work = handle(message.properties.messageId, () => channel.ack(message))
        .catch(() => channel.nack(message))
        .catch(console.error)
        .finally(() => running.delete(work));
      running.add(work);
    });
    await Promise.race([stopped, closed]);
    await channel.cancel(consumerTag);
    await Promise.all(running);
    await channel.close();
  } finally {
    await connection.close().catch(console.error);
  }
}
