package dev.harrier.harness.stack.store.mongodb;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCredential;
import com.mongodb.ServerAddress;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.connection.ClusterConnectionMode;
import com.mongodb.connection.ServerMonitoringMode;
import dev.harrier.harness.stack.Endpoint;
import java.time.Duration;
import java.util.List;

/** A user of one server, and the database that holds the user. */
record MongoLogin(Endpoint server, String database, String user, String password) {
  /**
   * Opens a direct client, which the caller closes.
   *
   * @param patience how long to wait for the server, and then for each reply
   */
  MongoClient connect(Duration patience) {
    long millis = patience.toMillis();
    return MongoClients.create(
        MongoClientSettings.builder()
            .credential(
                MongoCredential.createScramSha256Credential(user, database, password.toCharArray()))
            .applyToClusterSettings(
                cluster ->
                    cluster
                        .hosts(List.of(new ServerAddress(server.address())))
                        .mode(ClusterConnectionMode.SINGLE)
                        .serverSelectionTimeout(millis, MILLISECONDS))
            .applyToServerSettings(
                monitor ->
                    monitor
                        .serverMonitoringMode(ServerMonitoringMode.POLL)
                        .minHeartbeatFrequency(50, MILLISECONDS))
            .applyToSocketSettings(
                socket -> socket.connectTimeout(5, SECONDS).readTimeout(millis, MILLISECONDS))
            .retryReads(false)
            .retryWrites(false)
            .build());
  }

  @Override
  public String toString() {
    return "MongoDB user " + user + " at " + Endpoint.authority(server.address());
  }
}
