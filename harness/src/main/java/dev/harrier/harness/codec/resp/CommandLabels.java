package dev.harrier.harness.codec.resp;

import dev.harrier.harness.codec.Labels;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names a command by its verb, its first key and its flags. */
final class CommandLabels {
  /** Commands that log in, probe or set a connection up, and so are no step of a handler. */
  private static final Set<String> HOUSEKEEPING =
      Set.of(
          ("ACL ASKING AUTH CLIENT CLUSTER COMMAND CONFIG DISCARD ECHO FUNCTION HELLO INFO MODULE"
                  + " PING QUIT READONLY READWRITE RESET ROLE SCRIPT SELECT SENTINEL UNWATCH")
              .split(" "));

  private static final Set<String> FLAGS =
      Set.of("NX", "XX", "GT", "LT", "GET", "EX", "PX", "EXAT", "PXAT", "KEEPTTL", "PERSIST");

  /** What Java's serialization puts before a string, as in the keys of Spring's RedisTemplate. */
  private static final Pattern SERIALIZED_STRING = Pattern.compile("(?s)^\\xAC\\xED\\x00\\x05t..");

  private final Labels labels;

  CommandLabels(Labels labels) {
    this.labels = labels;
  }

  static boolean isHousekeeping(String verb) {
    return HOUSEKEEPING.contains(verb);
  }

  String of(Value command) {
    String verb = command.keyword(0);
    return switch (verb) {
      // A client sends the script itself when the server does not know its hash.
      case "EVAL", "EVALSHA", "EVAL_RO", "EVALSHA_RO" -> join("EVAL", scriptKey(command));
      case "FCALL", "FCALL_RO" -> join(verb, name(command, 1), scriptKey(command));
      case "SET", "EXPIRE", "PEXPIRE", "EXPIREAT", "PEXPIREAT" ->
          join(verb, name(command, 1), flags(keywords(command, 3)));
      case "GETEX", "ZADD" ->
          join(verb, name(command, 1), flags(keywords(command, 2).takeWhile(FLAGS::contains)));
      case "XGROUP", "XINFO", "OBJECT", "MEMORY", "PUBSUB" ->
          join(verb, labels.mask(command.keyword(1)));
      case "XREAD", "XREADGROUP" -> {
        int streams = keywords(command, 0).toList().indexOf("STREAMS");
        yield join(verb, streams < 0 ? "" : name(command, streams + 1));
      }
      case "BITOP", "LMPOP", "ZMPOP", "SINTERCARD", "ZDIFF", "ZINTER", "ZINTERCARD", "ZUNION" ->
          join(verb, name(command, 2));
      case "BLMPOP", "BZMPOP" -> join(verb, name(command, 3));
      case "SCAN", "WAIT", "WAITAOF", "MIGRATE" -> verb;
      default -> join(verb, name(command, 1));
    };
  }

  private String scriptKey(Value command) {
    return command.word(2).matches("[1-9]\\d*") ? name(command, 3) : "";
  }

  private String name(Value command, int index) {
    return labels.mask(SERIALIZED_STRING.matcher(command.word(index)).replaceFirst(""));
  }

  private static Stream<String> keywords(Value command, int from) {
    return IntStream.range(from, command.words().size()).mapToObj(command::keyword);
  }

  private static String flags(Stream<String> keywords) {
    return keywords.filter(FLAGS::contains).collect(Collectors.joining(" "));
  }

  private static String join(String... parts) {
    String label =
        Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(" "));
    return Labels.shorten(label, Labels.LONGEST);
  }
}
