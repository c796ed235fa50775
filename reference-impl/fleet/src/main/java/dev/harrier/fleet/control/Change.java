package dev.harrier.fleet.control;

import dev.harrier.consumer.State;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one command writes, all together or not at all.
 *
 * @param fields for the hash of orders; Redis puts the command's sequence before each text
 * @param rollout the record that the fields include, if any
 * @param awaited the instances that should answer, and the state that each should reach
 * @param notes sentences for the operator, about what the command leaves as it is
 */
record Change(
    Map<String, String> fields,
    @Nullable Rollout rollout,
    Map<Instance, State> awaited,
    AuditEntry entry,
    List<String> notes) {}
