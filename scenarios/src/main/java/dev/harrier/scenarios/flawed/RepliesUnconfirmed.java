package dev.harrier.scenarios.flawed;

/** Accepts a request as soon as its message is in the socket's buffer. */
public final class RepliesUnconfirmed {
  private RepliesUnconfirmed() {}

  public static void main(String[] arguments) throws Exception {
    Requests.serve(
        (requests, id, body) ->
            requests.channel().basicPublish("", "placed", Requests.persistent(id), body));
  }
}
