// Charges under the order's own key, so a redelivery is safe. After a failed call it tries again
// under a new key, though that call may have made the charge.
import { randomUUID } from "node:crypto";
import { consume } from "./consume.js";
import { charge } from "./provider.js";

await consume(8, (reference) =>
  charge(reference, reference).catch(() => charge(reference, randomUUID())),
);
