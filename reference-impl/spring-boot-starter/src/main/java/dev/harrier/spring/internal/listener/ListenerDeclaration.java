package dev.harrier.spring.internal.listener;

import dev.harrier.spring.HarrierListener;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.ClassUtils;

/** An annotated method, and the bean that has it. */
record ListenerDeclaration(String bean, Class<?> type, Method method, HarrierListener annotation) {
  /** Goes by the beans' types, so that it finds lazy beans too. */
  static List<ListenerDeclaration> findAll(ConfigurableListableBeanFactory beans) {
    List<ListenerDeclaration> found = new ArrayList<>();
    for (String name : beans.getBeanNamesForType(Object.class)) {
      Class<?> target = AutoProxyUtils.determineTargetClass(beans, name);
      if (target == null
          || ScopedProxyUtils.isScopedTarget(name)
          || target.getName().startsWith("org.springframework.")) {
        continue;
      }
      Class<?> type = ClassUtils.getUserClass(target);
      MethodIntrospector.MetadataLookup<HarrierListener> lookup =
          method -> AnnotatedElementUtils.findMergedAnnotation(method, HarrierListener.class);
      MethodIntrospector.selectMethods(type, lookup)
          .forEach((method, it) -> found.add(new ListenerDeclaration(name, type, method, it)));
    }
    return found;
  }

  @Override
  public String toString() {
    return "@HarrierListener " + type.getSimpleName() + "." + method.getName();
  }
}
