/**
 * Runs a service's image. Start at {@link dev.harrier.harness.container.ContainerWorkload}. Each
 * container shares the engine's network, so it reaches the relay on loopback as a process does.
 */
@NullMarked
package dev.harrier.harness.container;

import org.jspecify.annotations.NullMarked;
