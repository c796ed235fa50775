package dev.harrier.reports.html;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The command that repeats one case, made from the command that repeats its whole run. */
public final class CaseCommand {
  /** One word of a shell command, with its quotes. */
  private static final Pattern WORD = Pattern.compile("(?:'[^']*+'|\\\\.|\\S)++");

  private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w./=%+:@,-]+");

  /** A {@code --set} is not kept, since it changes the scenario that the case's file replaces. */
  private static final Set<String> KEPT_OPTIONS = Set.of("--subject", "--seed", "--stack");

  private CaseCommand() {}

  /** The result is safe to paste into a shell, in the folder where the run was started. */
  public static String of(String runCommand, Path scenarioFile) {
    List<String> given = WORD.matcher(runCommand).results().map(MatchResult::group).toList();
    List<String> words = new ArrayList<>(List.of("./harrier", "run", quoted(scenarioFile)));
    for (int i = 0; i + 1 < given.size(); i++) {
      if (KEPT_OPTIONS.contains(given.get(i))) {
        words.addAll(given.subList(i, i + 2));
      }
    }
    return String.join(" ", words);
  }

  private static String quoted(Path file) {
    String word = file.toString();
    return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
