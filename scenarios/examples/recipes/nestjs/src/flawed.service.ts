import { Injectable } from "@nestjs/common";
import { InjectModel } from "@nestjs/mongoose";
import type { Model } from "mongoose";
import type { Shipping } from "./orders.controller.js";
import { type OrderPlaced, Receipt, Shipment } from "./schemas.js";

/** After a crash between the two writes, the order counts as shipped and never is. */
@Injectable()
export class FlawedShipping implements Shipping {
  constructor(
    @InjectModel(Receipt.name) private readonly inbox: Model<Receipt>,
    @InjectModel(Shipment.name) private readonly shipments: Model<Shipment>,
  ) {}

  async ship(order: OrderPlaced): Promise<void> {
    const seen = await this.inbox.findByIdAndUpdate(order.orderId, {}, { upsert: true });
    if (!seen) {
      await this.shipments.create(order);
    }
  }
}
