package io.hermes.client.listen;

import java.lang.reflect.Method;
import java.util.function.UnaryOperator;

/**
 * An object with listeners, as its framework hands it to the agent.
 *
 * @param object what is called, perhaps a proxy
 * @param type where the annotations are
 * @param callable gives the object's own method for one of the type
 * @param placeholders fills in a text of an annotation
 */
public record Managed(
        Object object, Class<?> type, UnaryOperator<Method> callable, UnaryOperator<String> placeholders) {
    static Managed of(Object target) {
        return target instanceof Managed managed
                ? managed
                : new Managed(target, target.getClass(), UnaryOperator.identity(), UnaryOperator.identity());
    }
}
