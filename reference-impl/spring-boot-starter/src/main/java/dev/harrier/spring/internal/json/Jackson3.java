package dev.harrier.spring.internal.json;

import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The only class that needs Jackson 3. */
record Jackson3(JsonMapper mapper) implements Json {
  static @Nullable Json find(BeanFactory beans) {
    JsonMapper mapper = beans.getBeanProvider(JsonMapper.class).getIfAvailable();
    return mapper == null ? null : new Jackson3(mapper);
  }

  @Override
  public @Nullable Object read(byte[] body, Type type) {
    return mapper
        .readerFor(mapper.constructType(type))
        .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .readValue(body);
  }

  @Override
  public byte[] write(Object value) {
    return mapper.writeValueAsBytes(value);
  }
}
