// Acks, and then publishes until the broker confirms. A crash in between loses the event.
import { once } from "node:events";
import { connect } from "amqp-connection-manager";
import { effect } from "../../ordinary/node/journal.js";

const { AMQP_URL = "", QUEUE = "" } = process.env;

const stopped = once(process, "SIGTERM");
const broker = connect(AMQP_URL, { reconnectTimeInSeconds: 0.2 });
const channel = broker.createChannel({ confirm: true });
channel.on("error", console.error);
/** @type {Set<Promise<unknown>>} */
const running = new Set();

/**
 * @param {string} messageId
 * @param {Buffer} body
 */
async function announce(messageId, body) {
  const publish = () => channel.publish("events", "done", body, { messageId, persistent: true });
  for (let attempt = 1; attempt <= 10; attempt++) {
    try {
      return await effect(messageId, publish);
    } catch (error) {
      console.error("cannot announce", messageId, error);
    }
  }
}

await channel.consume(
  QUEUE,
  (message) => {
    channel.ack(message);
    const work = announce(message.properties.messageId, message.content);
    running.add(work);
    work.finally(() => running.delete(work));
  },
  { prefetch: 10 },
);

await stopped;
await channel.cancelAll();
await Promise.all(running);
await channel.close();
await broker.close();
