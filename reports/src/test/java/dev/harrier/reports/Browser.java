package dev.harrier.reports;

import static org.junit.jupiter.api.Assumptions.abort;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Starts the system's Chromium. Naming both programs keeps Selenium from downloading any. */
public final class Browser {
  private Browser() {}

  public static ChromeDriver start() {
    Optional<File> browser =
        find("harrier.chromium", "chromium", "chromium-browser", "google-chrome");
    Optional<File> driver = find("harrier.chromedriver", "chromedriver");
    boolean found = browser.isPresent() && driver.isPresent();
    String advice =
        "Browser tests need chromium and chromedriver on PATH, or named by -Dharrier.chromium and -Dharrier.chromedriver.";
    if (!found && "required".equals(System.getProperty("harrier.browser"))) {
      throw new IllegalStateException(advice);
    }
    if (!found) {
      System.err.println("Skipped: " + advice); // Maven's console leaves out the reason for a skip.
      abort(advice);
    }

    ChromeOptions options =
        new ChromeOptions()
            .setBinary(browser.orElseThrow())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (File.separatorChar == '/' && new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.ALL);
    logs.enable(LogType.PERFORMANCE, Level.ALL);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(driver.orElseThrow()).build(),
        options);
  }

  private static Optional<File> find(String setting, String... names) {
    String named = System.getProperty(setting);
    Stream<File> candidates =
        named != null
            ? Stream.of(new File(named))
            : Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)));
    return candidates.filter(File::canExecute).findFirst();
  }
}
