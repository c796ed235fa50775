package dev.harrier.harness.message;

import com.rabbitmq.client.AMQP.BasicProperties;
import java.util.Date;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The AMQP properties that a template may set. Delivery mode and expiration are the run's. */
@SuppressWarnings({"ImmutableEnumChecker", "unchecked"}) // The functions hold no state.
public enum Property {
  MESSAGE_ID(BasicProperties::getMessageId, text(BasicProperties.Builder::messageId)),
  CORRELATION_ID(BasicProperties::getCorrelationId, text(BasicProperties.Builder::correlationId)),
  TYPE(BasicProperties::getType, text(BasicProperties.Builder::type)),
  REPLY_TO(BasicProperties::getReplyTo, text(BasicProperties.Builder::replyTo)),
  CONTENT_TYPE(BasicProperties::getContentType, text(BasicProperties.Builder::contentType)),
  CONTENT_ENCODING(
      BasicProperties::getContentEncoding, text(BasicProperties.Builder::contentEncoding)),
  APP_ID(BasicProperties::getAppId, text(BasicProperties.Builder::appId)),
  USER_ID(BasicProperties::getUserId, text(BasicProperties.Builder::userId)),
  PRIORITY(BasicProperties::getPriority, (to, value) -> to.priority((Integer) value)),
  TIMESTAMP(BasicProperties::getTimestamp, (to, value) -> to.timestamp((Date) value)),
  HEADERS(BasicProperties::getHeaders, (to, value) -> to.headers((Map<String, Object>) value));

  private final Function<BasicProperties, @Nullable Object> getter;
  private final BiConsumer<BasicProperties.Builder, Object> setter;

  Property(
      Function<BasicProperties, @Nullable Object> getter,
      BiConsumer<BasicProperties.Builder, Object> setter) {
    this.getter = getter;
    this.setter = setter;
  }

  public @Nullable Object of(BasicProperties properties) {
    return getter.apply(properties);
  }

  void set(BasicProperties.Builder builder, Object value) {
    setter.accept(builder, value);
  }

  private static BiConsumer<BasicProperties.Builder, Object> text(
      BiConsumer<BasicProperties.Builder, String> setter) {
    return (builder, value) -> setter.accept(builder, value.toString());
  }
}
