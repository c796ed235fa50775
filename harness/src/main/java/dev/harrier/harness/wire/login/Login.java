package dev.harrier.harness.wire.login;

import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * How the login that a client presents becomes that of the run's own space. What the relay does not
 * accept still goes to the server, which refuses it in its own words.
 *
 * @param space the vhost or the database
 */
public record Login(Part user, Part password, Part space) {
  /**
   * One part of a login.
   *
   * @param real asked each time, since a fault may rotate a password
   * @param builtIn whether a value stands for the real one
   */
  public record Part(Supplier<String> real, Predicate<String> builtIn) {
    /** The real value for one that stands for it, and otherwise the value itself. */
    public String forServer(String given) {
      return builtIn.test(given) ? real.get() : given;
    }
  }

  /** To go with the real user. It is wrong for any other user, who might exist on the server. */
  public String passwordFor(String givenUser, String givenPassword) {
    return user.forServer(givenUser).equals(user.real().get())
        ? password.forServer(givenPassword)
        : "wrong-user";
  }
}
