package dev.harrier.spring.internal.listener;

import dev.harrier.consumer.Message;
import dev.harrier.consumer.RedisEffects;
import dev.harrier.spring.HarrierListener;
import dev.harrier.spring.HarrierListener.InboxKind;
import dev.harrier.spring.IdempotencyKey;
import dev.harrier.spring.internal.json.Json;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/** Calls an annotated method through its bean's proxy. It refuses a signature that cannot work. */
final class ListenerMethod {
  private final Object bean;
  private final Method invocable;

  /** Each makes one argument from the message and its idempotency key. */
  private final List<BiFunction<Message, String, Object>> arguments = new ArrayList<>();

  private @Nullable Function<Message, Object> payload;

  ListenerMethod(ListenerDeclaration declared, Object bean, Supplier<Json> json) {
    this.bean = bean;
    Method method = declared.method();
    HarrierListener listener = declared.annotation();
    requireWorkEndsWithCall(declared);
    Assert.state(
        !(AopUtils.isCglibProxy(bean) && Modifier.isFinal(method.getModifiers())),
        "it must not be final, as its bean is proxied");
    invocable = AopUtils.selectInvocableMethod(method, bean.getClass());
    ReflectionUtils.makeAccessible(invocable);
    for (int i = 0; i < method.getParameterCount(); i++) {
      MethodParameter parameter = new MethodParameter(method, i);
      Class<?> type = parameter.getParameterType();
      if (parameter.hasParameterAnnotation(IdempotencyKey.class)) {
        Assert.state(
            listener.inbox() == InboxKind.CLAIMS && type == String.class,
            "an @IdempotencyKey is a String, and needs inbox = CLAIMS");
        arguments.add((message, key) -> key);
      } else if (type == Message.class) {
        arguments.add((message, key) -> message);
      } else {
        Assert.state(
            payload == null
                && !type.getName().matches("(org\\.springframework|com\\.rabbitmq)\\..*"),
            "it may take one payload and a " + Message.class.getName() + ", which has the headers");
        Function<Message, Object> reader =
            Payload.reader(
                resolved(ResolvableType.forMethodParameter(method, i, declared.type())).getType(),
                json);
        payload = reader;
        arguments.add((message, key) -> reader.apply(message));
      }
    }
  }

  /** Replaces the type variables of a generic superclass, at any depth. */
  private static ResolvableType resolved(ResolvableType type) {
    ResolvableType[] generics = type.getGenerics();
    return generics.length == 0 || type.getType() instanceof Class<?>
        ? ResolvableType.forClass(type.toClass())
        : ResolvableType.forClassWithGenerics(
            type.toClass(),
            Stream.of(generics).map(ListenerMethod::resolved).toArray(ResolvableType[]::new));
  }

  /** Otherwise the message would be acknowledged with its work undone, or its reply unsent. */
  private static void requireWorkEndsWithCall(ListenerDeclaration declared) {
    Class<?> returned = declared.method().getReturnType();
    if (declared.annotation().inbox() == InboxKind.REDIS) {
      Assert.state(
          returned == RedisEffects.class, "with inbox = REDIS it must return RedisEffects");
    } else {
      Assert.state(returned == void.class, "it must return void: send a reply through the outbox");
    }
    Assert.state(
        !AnnotatedElementUtils.hasAnnotation(declared.method(), Async.class)
            && !AnnotatedElementUtils.hasAnnotation(declared.type(), Async.class),
        "it must not be @Async: set its concurrency instead");
  }

  /** Reads the payload, if the method takes one. */
  @Nullable Function<Message, Object> payload() {
    return payload;
  }

  @Nullable Object call(Message message, String idempotencyKey) throws Exception {
    Object[] values = arguments.stream().map(each -> each.apply(message, idempotencyKey)).toArray();
    try {
      return invocable.invoke(bean, values);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception thrown ? thrown : e;
    }
  }
}
