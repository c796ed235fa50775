package dev.harrier.spring.internal.settings;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.boot.ssl.SslStoreBundle;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** {@code spring.rabbitmq.ssl}. Each setting is either honoured or refused. */
record RabbitTls(
    @DefaultValue("false") boolean enabled,
    @Nullable String bundle,
    @Nullable String keyStore,
    @DefaultValue("") String keyStorePassword,
    @Nullable String trustStore,
    @DefaultValue("") String trustStorePassword,
    @DefaultValue("TLS") String algorithm,
    @DefaultValue("true") boolean validateServerCertificate,
    @DefaultValue("true") boolean verifyHostname) {

  /** None of these asks for more than the JVM's default context gives. */
  private static final Set<String> ALGORITHMS = Set.of("TLS", "TLSv1.2", "TLSv1.3");

  boolean isEnabled() {
    return enabled || StringUtils.hasText(bundle);
  }

  /** The library's {@code tls.*} settings. */
  Map<String, String> stores(StoreFiles files, @Nullable SslBundles bundles) {
    Assert.state(
        validateServerCertificate && verifyHostname,
        "the broker's certificate and host name are always verified: set spring.rabbitmq.ssl.trust-store, and leave out validate-server-certificate and verify-hostname");
    Assert.state(
        ALGORITHMS.contains(algorithm),
        "spring.rabbitmq.ssl.algorithm must be TLS, TLSv1.2 or TLSv1.3");
    if (StringUtils.hasText(bundle)) {
      Assert.state(
          bundles != null, "spring.rabbitmq.ssl.bundle is set, and there are no SSL bundles");
      Map<String, String> settings = write(bundles.getBundle(bundle), files);
      // The library reads its stores again, and moves to new connections when they change.
      bundles.addBundleUpdateHandler(bundle, renewed -> write(renewed, files));
      return settings;
    }
    Map<String, String> settings = new HashMap<>();
    if (StringUtils.hasText(keyStore)) {
      settings.put("tls.keystore", files.locate("keys", keyStore));
      settings.put("tls.keystore.password", keyStorePassword);
    }
    if (StringUtils.hasText(trustStore)) {
      settings.put("tls.truststore", files.locate("trusted", trustStore));
      settings.put("tls.truststore.password", trustStorePassword);
    }
    return settings;
  }

  private static Map<String, String> write(SslBundle bundle, StoreFiles files) {
    Assert.state(
        !bundle.getOptions().isSpecified() && ALGORITHMS.contains(bundle.getProtocol()),
        "the ciphers and protocols of spring.rabbitmq.ssl.bundle cannot be applied: give the broker a bundle without them, and set jdk.tls.client.protocols or jdk.tls.client.cipherSuites");
    SslStoreBundle stores = bundle.getStores();
    Map<String, String> settings = new HashMap<>();
    if (stores.getKeyStore() != null) {
      String password =
          requireNonNullElse(
              bundle.getKey().getPassword(), requireNonNullElse(stores.getKeyStorePassword(), ""));
      settings.put(
          "tls.keystore",
          files.writeKeys(stores.getKeyStore(), bundle.getKey().getAlias(), password));
      settings.put("tls.keystore.password", files.password());
    }
    if (stores.getTrustStore() != null) {
      settings.put("tls.truststore", files.writeTrusted(stores.getTrustStore()));
      settings.put("tls.truststore.password", files.password());
    }
    return settings;
  }

  /** Leaves out the passwords. */
  @Override
  public String toString() {
    return "spring.rabbitmq.ssl";
  }
}
