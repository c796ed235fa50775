package dev.harrier.harness.input;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonSchemasTest {
  record Nested(@Default("[]") List<Nested> inner) {}

  @Test
  void aTaggedChoiceHasOneClosedFormForEachTag() throws IOException {
    JsonNode schema = new ObjectMapper().readTree(JsonSchemas.of(YamlTest.Plan.class));
    JsonNode forms = schema.at("/definitions/YamlTest.Step/oneOf");

    assertThat(schema.path("required")).hasToString("[\"name\"]");
    assertThat(schema.at("/properties/kind"))
        .hasToString("{\"enum\":[\"quorum\",\"classic-lazy\"],\"default\":\"quorum\"}");
    assertThat(forms.findValuesAsText("const")).containsExactly("kill", "silent-drop");
    assertThat(forms.at("/1/required")).hasToString("[\"at\",\"do\",\"target\"]");
    assertThat(forms.at("/1/additionalProperties")).hasToString("false");
  }

  @Test
  void aTypeMayContainItself() {
    assertThat(JsonSchemas.of(Nested.class)).contains("#/definitions/JsonSchemasTest.Nested");
  }
}
