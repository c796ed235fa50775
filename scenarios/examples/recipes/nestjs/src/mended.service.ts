import { Injectable } from "@nestjs/common";
import { InjectModel } from "@nestjs/mongoose";
import type { Model } from "mongoose";
import type { Shipping } from "./orders.controller.js";
import { type OrderPlaced, Receipt, Shipment } from "./schemas.js";

/** The receipt and the shipment commit together. */
@Injectable()
export class MendedShipping implements Shipping {
  constructor(
    @InjectModel(Receipt.name) private readonly inbox: Model<Receipt>,
    @InjectModel(Shipment.name) private readonly shipments: Model<Shipment>,
  ) {}

  async ship(order: OrderPlaced): Promise<void> {
    await this.inbox.db.transaction(async (session) => {
      const seen = await this.inbox.findByIdAndUpdate(order.orderId, {}, { upsert: true, session });
      if (!seen) {
        await this.shipments.create([order], { session });
      }
    });
  }
}
