import { Module } from "@nestjs/common";
import { NestFactory } from "@nestjs/core";
import { MongooseModule } from "@nestjs/mongoose";
import { listener } from "./broker.js";
import { FlawedShipping } from "./flawed.service.js";
import { MendedShipping } from "./mended.service.js";
import { OrdersController, Shipping } from "./orders.controller.js";
import { models } from "./schemas.js";

const shipping = process.env.HANDLER === "flawed" ? FlawedShipping : MendedShipping;

@Module({
  imports: [
    MongooseModule.forRoot(process.env.MONGODB_URL ?? "mongodb://localhost/shop"),
    MongooseModule.forFeature(models),
  ],
  controllers: [OrdersController],
  providers: [{ provide: Shipping, useClass: shipping }],
})
class AppModule {}

const app = await NestFactory.createMicroservice(AppModule, listener);
app.enableShutdownHooks();
await app.listen();
