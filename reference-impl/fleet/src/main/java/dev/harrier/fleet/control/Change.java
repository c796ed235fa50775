package dev.harrier.fleet.control;

import dev.harrier.consumer.State;
import dev.harrier.consumer.internal.steering.Order;
import dev.harrier.consumer.internal.steering.Target;
import java.util.List;
import java.util.Map;

/**
 * One command's orders, which are stored together or not at all.
 *
 * @param revoked targets whose standing orders end
 * @param awaited the instances that should answer, and the state that each should reach
 */
record Change(
    List<Order> orders, List<Target> revoked, Map<Instance, State> awaited, AuditEntry entry) {}
