package dev.harrier.spring.internal.json;

import java.io.IOException;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ClassUtils;

/** The application's own JSON mapper, with its modules and {@code spring.jackson.*} settings. */
public interface Json {
  /** Throws unless the whole body is one value of the type. */
  @Nullable Object read(byte[] body, Type type) throws IOException;

  byte[] write(Object value) throws IOException;

  /** Takes Jackson 3's mapper, as Boot 4 has it, or else Jackson 2's. */
  static Json find(BeanFactory beans) {
    ClassLoader loader = Json.class.getClassLoader();
    Json json = null;
    if (ClassUtils.isPresent("tools.jackson.databind.json.JsonMapper", loader)) {
      json = Jackson3.find(beans);
    }
    if (json == null
        && ClassUtils.isPresent("com.fasterxml.jackson.databind.ObjectMapper", loader)) {
      json = Jackson2.find(beans);
    }
    if (json == null) {
      throw new IllegalStateException(
          "a JSON payload needs a Jackson mapper bean: add spring-boot-starter-jackson, or spring-boot-starter-json on Boot 3");
    }
    return json;
  }
}
