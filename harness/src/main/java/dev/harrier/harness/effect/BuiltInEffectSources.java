package dev.harrier.harness.effect;

import dev.harrier.harness.input.Plugin;
import java.util.List;

/** The effect sources that come with Harrier. */
public final class BuiltInEffectSources implements Plugin {
  @Override
  public List<Class<? extends Record>> records() {
    return List.of(
        FileEffects.Spec.class,
        LogEffects.Spec.class,
        RedisKeyEffects.Spec.class,
        SqlEffects.Spec.class,
        MongoEffects.Spec.class,
        QueueEffects.Spec.class,
        HttpEffects.Spec.class,
        CommandEffects.Spec.class);
  }
}
