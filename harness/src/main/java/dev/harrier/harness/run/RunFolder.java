package dev.harrier.harness.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.harrier.harness.check.Judge;
import dev.harrier.harness.check.Judgement;
import dev.harrier.harness.check.explain.LogPointer;
import dev.harrier.harness.ledger.Ledger;
import dev.harrier.harness.ledger.LedgerException;
import dev.harrier.harness.message.MessageIds;
import dev.harrier.harness.subject.IdForm;
import dev.harrier.reports.Reports;
import dev.harrier.reports.summary.LogExcerpt;
import dev.harrier.reports.summary.OutputFile;
import dev.harrier.reports.summary.Story;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What one run left behind, from which it can be judged again with no broker. */
public final class RunFolder {
  static final String SCENARIO = "scenario.yaml";
  private static final int EXCERPT_BYTES = 4_096;
  private static final int EXCERPT_LINES = 20;

  private final Path folder;
  private final MessageIds ids;
  private final Judge judge;

  /** Throws {@link LedgerException} if the folder has no ledger that this release can open. */
  public RunFolder(Path folder) {
    this.folder = folder;
    Ledger ledger = Ledger.open(folder);
    ids = new MessageIds(IdForm.valueOf(ledger.header().idForm()), ledger.header().seed());
    judge = new Judge(ledger, ids::idOf);
  }

  /** Judges the ledger, and writes the summary, the report and the latency logs beside it. */
  public RunResult judge() {
    Judgement judgement = judge.judge(this::excerpt);
    OutputFile.write(folder.resolve("latency.hlog"), judgement.latencyLog());
    OutputFile.write(folder.resolve("confirm.hlog"), judgement.confirmLog());
    CaseFiles.write(folder, judgement.failedCases());
    return new RunResult(
        judgement.summary(), folder, Reports.writeRun(judgement.summary(), folder));
  }

  /** The story of a message, named by its id or by its number in the run, counting from 0. */
  public Optional<Story> explain(String id) {
    int index = ids.indexOf(id.strip());
    return judge.explain(index < 0 && id.matches("\\d{1,8}") ? Integer.parseInt(id) : index);
  }

  private Optional<LogExcerpt> excerpt(LogPointer pointer) {
    Path file = folder.resolve(pointer.file()).normalize();
    if (!file.startsWith(folder.normalize().resolve("logs")) || !Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (RandomAccessFile log = new RandomAccessFile(file.toFile(), "r")) {
      long at = Math.min(pointer.bytes(), log.length());
      List<String> before = lines(log, Math.max(0, at - EXCERPT_BYTES), at);
      List<String> after = lines(log, at, Math.min(log.length(), at + EXCERPT_BYTES));
      List<String> lines =
          Stream.concat(
                  before.stream().skip(Math.max(0, before.size() - EXCERPT_LINES)),
                  after.stream().limit(EXCERPT_LINES))
              .toList();
      return lines.isEmpty()
          ? Optional.empty()
          : Optional.of(new LogExcerpt(pointer.instance(), pointer.caption(), lines));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<String> lines(RandomAccessFile log, long from, long to) throws IOException {
    byte[] bytes = new byte[(int) (to - from)];
    log.seek(from);
    log.readFully(bytes);
    return new String(bytes, UTF_8).lines().toList();
  }
}
