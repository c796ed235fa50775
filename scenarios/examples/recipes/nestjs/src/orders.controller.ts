import { Controller, Inject, Logger } from "@nestjs/common";
import { Ctx, EventPattern, Payload, type RmqContext } from "@nestjs/microservices";
import type { OrderPlaced } from "./schemas.js";

export abstract class Shipping {
  abstract ship(order: OrderPlaced): Promise<void>;
}

@Controller()
export class OrdersController {
  private readonly logger = new Logger(OrdersController.name);

  constructor(@Inject(Shipping) private readonly shipping: Shipping) {}

  @EventPattern<string>("order.placed")
  async orderPlaced(@Payload() order: OrderPlaced, @Ctx() context: RmqContext): Promise<void> {
    const channel = context.getChannelRef();
    try {
      await this.shipping.ship(order);
    } catch (error) {
      this.logger.error(`cannot ship ${order.orderId}: ${error}`);
      channel.nack(context.getMessage());
      return;
    }
    channel.ack(context.getMessage());
  }
}
