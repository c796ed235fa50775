// Announces the order whose id is its argument.
import { ClientProxyFactory, Transport } from "@nestjs/microservices";
import { lastValueFrom } from "rxjs";
import { options } from "./broker.js";

const client = ClientProxyFactory.create({ transport: Transport.RMQ, options });
await lastValueFrom(client.emit("order.placed", { orderId: process.argv[2], quantity: 2 }));
await client.close();
