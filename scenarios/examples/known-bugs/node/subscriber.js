// A NestJS subscriber with shutdown hooks. It ships an order, and then mails the customer.
import "reflect-metadata";
import { appendFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { Injectable, Module } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { RabbitMQModule, RabbitSubscribe } from "#nestjs-rabbitmq";
import { effect } from "../../ordinary/node/journal.js";

const { AMQP_URL = "", SHIPMENTS = "", WORK_MILLIS = "0" } = process.env;

const mailCustomer = () => sleep(Number(WORK_MILLIS));

class Orders {
  /** @param {{id: string}} order */
  async ship(order) {
    await effect(order.id, () => appendFile(SHIPMENTS, `${order.id}\n`));
    await mailCustomer();
  }
}

class App {}

// What TypeScript's decorators would do.
const ship = Object.getOwnPropertyDescriptor(Orders.prototype, "ship") ?? {};
RabbitSubscribe({ queue: "orders" })(Orders.prototype, "ship", ship);
Injectable()(Orders);
Module({
  imports: [RabbitMQModule.forRoot(RabbitMQModule, { uri: AMQP_URL })],
  providers: [Orders],
})(App);

const app = await NestFactory.createApplicationContext(App);
app.enableShutdownHooks();
