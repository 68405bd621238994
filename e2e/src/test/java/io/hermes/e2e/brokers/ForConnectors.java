package io.hermes.e2e.brokers;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Runs a test once for each {@link Connector} that has all of these features. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(allowZeroInvocations = true)
@ArgumentsSource(ForConnectors.Chosen.class)
@interface ForConnectors {
    Connector.Feature[] value();

    final class Chosen implements ArgumentsProvider {
        @Override
        public Stream<Arguments> provideArguments(ParameterDeclarations parameters, ExtensionContext test) {
            Connector.Feature[] needed = test.getRequiredTestMethod()
                    .getAnnotation(ForConnectors.class)
                    .value();
            return Connector.chosen(test).stream()
                    .filter(connector -> connector.has(needed))
                    .map(Arguments::of);
        }
    }
}
