package dev.harrier.spring.internal.json;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;

/** The only class that needs Jackson 2. */
record Jackson2(ObjectMapper mapper) implements Json {
  static @Nullable Json find(BeanFactory beans) {
    ObjectMapper mapper = beans.getBeanProvider(ObjectMapper.class).getIfAvailable();
    return mapper == null ? null : new Jackson2(mapper);
  }

  @Override
  public @Nullable Object read(byte[] body, Type type) throws IOException {
    return mapper
        .readerFor(mapper.constructType(type))
        .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .readValue(body);
  }

  @Override
  public byte[] write(Object value) throws IOException {
    return mapper.writeValueAsBytes(value);
  }
}
