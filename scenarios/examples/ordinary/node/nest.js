// A NestJS microservice with no guard against repeats. Nest uses auto-ack, unless told not to.
import "reflect-metadata";
import { appendFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { Controller, Module } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { Ctx, EventPattern, Payload, Transport } from "@nestjs/microservices";
import { effect } from "./journal.js";

const { AMQP_URL = "", SHIPMENTS = "", WORK_MILLIS = "0" } = process.env;
const noAck = !process.argv.includes("--ack");

class Orders {
  /**
   * @param {{id: string}} order
   * @param {import("@nestjs/microservices").RmqContext} context
   */
  async ship(order, context) {
    await sleep(Number(WORK_MILLIS));
    await effect(order.id, () => appendFile(SHIPMENTS, `${order.id}\n`));
    if (!noAck) {
      context.getChannelRef().ack(context.getMessage());
    }
  }
}

class App {}

// What TypeScript's decorators would do.
const ship = Object.getOwnPropertyDescriptor(Orders.prototype, "ship") ?? {};
Payload()(Orders.prototype, "ship", 0);
Ctx()(Orders.prototype, "ship", 1);
EventPattern("order.placed")(Orders.prototype, "ship", ship);
Controller()(Orders);
Module({ controllers: [Orders] })(App);

const app = await NestFactory.createMicroservice(App, {
  transport: Transport.RMQ,
  options: { urls: [AMQP_URL], queue: "orders", noAck, prefetchCount: 10 },
});
app.enableShutdownHooks();
await app.listen();
