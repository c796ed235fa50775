package dev.harrier.harness.stack.rabbitmq;

import dev.harrier.harness.stack.server.Platform;
import dev.harrier.harness.stack.server.Server;

/** One node of a {@link Cluster}, with its Erlang name. */
record ClusterNode(String name, Server server, Platform.Node ports, Probe probe) {}
