// Correct while its API answers. Under a backlog, fetch opens a connection for each order in hand.
import amqp from "amqplib";
import { effect } from "./journal.js";

const { AMQP_URL = "", API_URL = "", QUEUE = "orders" } = process.env;

const connection = await amqp.connect(AMQP_URL);
const channel = await connection.createChannel();
await channel.prefetch(600);

/** @param {amqp.ConsumeMessage} message */
async function handle(message) {
  const order = message.properties.messageId;
  try {
    await effect(order, async () => (await fetch(API_URL, { method: "POST", body: order })).text());
    channel.ack(message);
  } catch (error) {
    console.error("cannot ship", order, error);
    channel.reject(message, false);
  }
}

await channel.consume(QUEUE, (message) => message && handle(message));
