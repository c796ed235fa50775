import { type RmqOptions, Transport } from "@nestjs/microservices";

export const options = {
  urls: [process.env.AMQP_URL ?? "amqp://localhost"],
  queue: "orders",
  queueOptions: { durable: true },
  persistent: true,
};

export const listener: RmqOptions = {
  transport: Transport.RMQ,
  options: { ...options, noAck: false, prefetchCount: 10 },
};
