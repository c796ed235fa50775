package dev.harrier.harness.subject;

import dev.harrier.harness.input.Default;

/** How the relay ends TLS. */
public record TlsSpec(@Default("false") boolean clientCertificates) {}
