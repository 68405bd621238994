package io.hermes.spring;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hermes.client.json.Jackson3Mapper;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import tools.jackson.databind.json.JsonMapper;

/** Has payloads go through the application's own mapper. Of two, the later customizer's counts. */
@Configuration(proxyBeanMethods = false)
class JsonConfiguration {
    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE + 1)
    HermesAgentCustomizer hermesJackson2(ObjectProvider<ObjectMapper> mappers) {
        return builder -> mappers.ifUnique(mapper -> {
            // The mappers of XML and YAML are ObjectMappers too.
            if (JsonFactory.FORMAT_NAME_JSON.equals(mapper.getFactory().getFormatName())) {
                builder.objectMapper(mapper);
            }
        });
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "tools.jackson.databind.json.JsonMapper")
    static class Jackson3 {
        @Bean
        @Order(Ordered.HIGHEST_PRECEDENCE + 2)
        HermesAgentCustomizer hermesJackson3(ObjectProvider<JsonMapper> mappers) {
            return builder -> mappers.ifUnique(mapper -> builder.payloadMapper(new Jackson3Mapper(mapper)));
        }
    }
}
