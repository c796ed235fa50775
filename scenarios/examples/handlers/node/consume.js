// A correct consumer loop: it acks after the handler, requeues after an error, connects again when
// the connection is lost, and finishes the orders in hand on SIGTERM.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import amqp from "amqplib";

/** @typedef {(reference: string) => Promise<unknown>} Handler */

const { AMQP_URL = "", QUEUE = "" } = process.env;

/** @type {Set<Promise<unknown>>} */
const running = new Set();
let stopping = false;
const stopped = once(process, "SIGTERM").then(() => {
  stopping = true;
});

/**
 * Resolves once the service has stopped.
 * @param {number} prefetch
 * @param {Handler} handle
 */
export async function consume(prefetch, handle) {
  while (!stopping) {
    await subscribe(prefetch, handle).catch((error) => {
      console.error("connecting again after", error.message);
      return sleep(200);
    });
    await Promise.all(running);
  }
}

/**
 * @param {number} prefetch
 * @param {Handler} handle
 */
async function subscribe(prefetch, handle) {
  const connection = await amqp.connect(AMQP_URL, { noDelay: true });
  connection.on("error", console.error);
  try {
    const channel = await connection.createChannel();
    channel.on("error", console.error);
    const closed = new Promise((resolve) => channel.once("close", resolve));
    await channel.prefetch(prefetch);
    const { consumerTag } = await channel.consume(QUEUE, (message) => {
      if (message === null) {
        channel.close().catch(console.error);
        return;
      }
      const work = handle(message.properties.messageId)
        .then(
          () => channel.ack(message),
          (error) => {
            console.error("requeueing after", error.message);
            channel.nack(message);
          },
        )
        .catch((error) => console.error("cannot settle:", error.message))
        .finally(() => running.delete(work));
      running.add(work);
    });
    await Promise.race([stopped, closed]);
    await channel.cancel(consumerTag);
    await Promise.all(running);
    await channel.close();
  } finally {
    await connection.close().catch(() => {});
  }
}
