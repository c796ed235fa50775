package dev.harrier.fleet.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.harrier.fleet.control.Arguments;
import dev.harrier.fleet.heal.Healer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;

/** Passes Alertmanager's firing alerts to the healer of the group that they name. */
public final class Webhook {
  private Webhook() {}

  public static ApiServer start(Healer healer, InetSocketAddress address, String token)
      throws IOException {
    return new ApiServer(
        address,
        token,
        List.of(new Route("POST", "/alerts", false, body -> receive(healer, body))));
  }

  private static Reply receive(Healer healer, JsonNode body) {
    Arguments.require(body.path("alerts").isArray(), "The body has no list of alerts.");
    int accepted = 0;
    for (JsonNode alert : body.path("alerts")) {
      JsonNode labels = alert.path("labels");
      if (alert.path("status").asText().equals("firing")
          && healer.group().equals(labels.path("group").textValue())) {
        // Prometheus keeps the label "instance" for the address that it scraped.
        healer.alert(
            labels.path("alertname").asText("without a name"), labels.path("consumer").textValue());
        accepted++;
      }
    }
    return Reply.json(202, Map.of("accepted", accepted));
  }
}
