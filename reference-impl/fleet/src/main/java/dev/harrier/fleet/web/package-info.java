/** Serves the console, the Prometheus metrics and the Alertmanager webhook. */
@NullMarked
package dev.harrier.fleet.web;

import org.jspecify.annotations.NullMarked;
