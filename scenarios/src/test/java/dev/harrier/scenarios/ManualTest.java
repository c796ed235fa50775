package dev.harrier.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the README and the pages under docs to the files that they link to and quote. */
class ManualTest {
  private static final Path README = Path.of("../README.md");
  private static final Path DOCS = Path.of("../docs");
  private static final Parser MARKDOWN =
      Parser.builder().extensions(List.of(TablesExtension.create())).build();

  static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.list(DOCS)) {
      return Stream.concat(Stream.of(README), files.filter(file -> file.toString().endsWith(".md")))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsToAFileAndAHeading(Path page) throws IOException {
    for (URI link : links(page)) {
      Path target = link.getPath().isEmpty() ? page : page.resolveSibling(link.getPath());
      assertThat(target).as("%s in %s", link, page).exists();
      if (link.getFragment() != null) {
        assertThat(anchors(target)).as("%s in %s", link, page).contains(link.getFragment());
      }
    }
  }

  @Test
  void theReadmeLinksToEveryPage() throws IOException {
    assertThat(links(README))
        .map(link -> README.resolveSibling(link.getPath()))
        .containsAll(pages().stream().filter(page -> !page.equals(README)).toList());
  }

  @ParameterizedTest
  @CsvSource({
    "python, first-verdict/consumer.py",
    "yaml, first-verdict/subject.yaml",
    "java, own-build/src/test/java/com/example/orders/ChaosIT.java",
    "java, own-build/src/test/java/com/example/orders/FreezeThenKill.java",
    "java, own-build/src/test/java/com/example/orders/OrdersPlugin.java"
  })
  void theGuideQuotesTheExamplesAsTheyAre(String language, String file) throws IOException {
    String example = Files.readString(Path.of("examples", file));

    assertThat(all(FencedCodeBlock.class, DOCS.resolve("testing-your-service.md")))
        .filteredOn(block -> block.getInfo().equals(language))
        .anySatisfy(block -> assertThat(example).endsWith(block.getLiteral()));
  }

  private static List<URI> links(Path page) throws IOException {
    return Stream.concat(
            all(Link.class, page).stream().map(Link::getDestination),
            all(Image.class, page).stream().map(Image::getDestination))
        .map(URI::create)
        .filter(link -> !link.isAbsolute())
        .toList();
  }

  /** The headings' ids, as GitHub makes them. */
  private static List<String> anchors(Path page) throws IOException {
    return all(Heading.class, page).stream()
        .map(TextContentRenderer.builder().build()::render)
        .map(text -> text.strip().toLowerCase(Locale.ROOT).replaceAll("(?U)[^\\w -]", ""))
        .map(text -> text.replace(' ', '-'))
        .toList();
  }

  private static <T> List<T> all(Class<T> kind, Path page) throws IOException {
    List<Node> nodes = new ArrayList<>(List.of(MARKDOWN.parse(Files.readString(page))));
    for (int i = 0; i < nodes.size(); i++) {
      for (Node child = nodes.get(i).getFirstChild(); child != null; child = child.getNext()) {
        nodes.add(child);
      }
    }
    return nodes.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
