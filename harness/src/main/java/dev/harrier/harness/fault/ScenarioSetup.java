package dev.harrier.harness.fault;

import dev.harrier.harness.topology.QueueSettings;
import java.util.Map;

/** The parts of a scenario on which it depends whether a fault can be done. */
public record ScenarioSetup(
    int brokerNodes, Map<String, String> brokerConfig, QueueSettings queue) {}
