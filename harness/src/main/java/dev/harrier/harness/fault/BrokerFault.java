package dev.harrier.harness.fault;

/** A fault that needs control of the broker, which an external stack does not give. */
public sealed interface BrokerFault extends StackFault permits KillNode, RestartNode, PauseBroker {}
