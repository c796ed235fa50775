package dev.harrier.harness.compose;

import dev.harrier.harness.input.InputException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in {@code $NAME} and {@code ${NAME:-default}}, in all the forms that Compose has. */
record Interpolation(Map<String, String> variables, Remarks remarks) {
  private static final Pattern START = Pattern.compile("\\$(?:\\$|([A-Za-z_]\\w*+)|\\{)");
  private static final Pattern BRACED = Pattern.compile("(?s)([A-Za-z_]\\w*+)(?:(:?)([-+?])(.*))?");
  private static final int MAX_DEPTH = 20;

  /** These count where it has no variable of the same name. */
  Interpolation orElse(Map<String, String> further) {
    Map<String, String> all = new HashMap<>(further);
    all.putAll(variables);
    return new Interpolation(all, remarks);
  }

  String apply(String text) {
    var out = new StringBuilder();
    Matcher start = START.matcher(text);
    int from = 0;
    while (start.find(from)) {
      out.append(text, from, start.start());
      from = start.end();
      if (start.group(1) != null) {
        out.append(valueOf(start.group(1)));
      } else if (start.group().equals("$$")) {
        out.append('$');
      } else {
        int end = closingBrace(text, from);
        out.append(braced(text.substring(from, end)));
        from = end + 1;
      }
    }
    return out.append(text, from, text.length()).toString();
  }

  private static int closingBrace(String text, int from) {
    int depth = 1;
    for (int at = from; at < text.length() && depth <= MAX_DEPTH; at++) {
      depth += text.charAt(at) == '{' ? 1 : text.charAt(at) == '}' ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    throw new InputException("a ${ is not closed. For a dollar sign itself, write $$.");
  }

  private String braced(String inside) {
    Matcher parts = BRACED.matcher(inside);
    if (!parts.matches()) {
      throw new InputException(
          "a ${...} is none of ${NAME} and ${NAME:-default}. For a dollar sign itself, write $$.");
    }
    String name = parts.group(1);
    if (parts.group(3) == null) {
      return valueOf(name);
    }
    String value = variables.get(name);
    boolean given = value != null && (parts.group(2).isEmpty() || !value.isEmpty());
    return switch (parts.group(3)) {
      case "-" -> given ? valueOf(name) : apply(parts.group(4));
      case "+" -> given ? apply(parts.group(4)) : "";
      default -> valueOf(name);
    };
  }

  private String valueOf(String name) {
    if (!variables.containsKey(name)) {
      remarks.add(name + " is set neither in the shell nor in .env, and was taken as empty.");
    }
    return variables.getOrDefault(name, "");
  }
}
