package dev.harrier.spring.internal.listener;

import static java.util.Objects.requireNonNullElse;

import dev.harrier.consumer.DoNotRetryException;
import dev.harrier.consumer.Message;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.expression.EvaluationContext;
import org.springframework.expression.EvaluationException;
import org.springframework.expression.Expression;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.expression.spel.support.SimpleEvaluationContext;
import org.springframework.util.Assert;

/** Takes a key from a message. The message is only ever data for the expression. */
final class KeyExpression implements Function<Message, @Nullable String> {
  private final Expression expression;
  private final @Nullable Function<Message, Object> payload;
  private final EvaluationContext context =
      SimpleEvaluationContext.forReadOnlyDataBinding().withInstanceMethods().build();

  KeyExpression(String text, @Nullable Function<Message, Object> payload) {
    expression = new SpelExpressionParser().parseExpression(text);
    Assert.state(
        text.matches("(?s).*\\b(payload|headers|routingKey)\\b.*"),
        "\"" + text + "\" must read payload, headers or routingKey, as payload.orderId does");
    boolean readsPayload = text.matches("(?s)(.*[^\\w'.-])?payload\\b.*");
    Assert.state(
        payload != null || !readsPayload, "\"" + text + "\" needs a payload parameter to read");
    this.payload = readsPayload ? payload : null;
  }

  /** What an expression can name. */
  record Root(@Nullable Object payload, Map<String, String> headers, String routingKey) {}

  @Override
  public @Nullable String apply(Message message) {
    Map<String, String> headers = new HashMap<>();
    requireNonNullElse(message.properties().getHeaders(), Map.<String, Object>of())
        .keySet()
        .forEach(name -> message.header(name).ifPresent(value -> headers.put(name, value)));
    Root root =
        new Root(payload == null ? null : payload.apply(message), headers, message.routingKey());
    Object key;
    try {
      key = expression.getValue(context, root);
    } catch (EvaluationException e) {
      throw new DoNotRetryException(expression.getExpressionString() + ": " + e.getMessage(), e);
    }
    // Another object's text may differ from one delivery to the next, which would hide a duplicate.
    // A Date's text has no milliseconds, so different messages would be taken for one.
    if (key instanceof Date || (key != null && !BeanUtils.isSimpleValueType(key.getClass()))) {
      throw new DoNotRetryException(
          expression.getExpressionString() + " must give text, a number or a UUID");
    }
    return key == null ? null : key.toString();
  }
}
