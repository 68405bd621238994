package io.hermes.connectors.sql;

import com.google.common.collect.Maps;
import io.hermes.crds.executor.SqlExecutor;
import io.hermes.rules.event.Scope;
import io.hermes.rules.render.RefusedException;
import io.hermes.rules.template.Template;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An executor's statement, and the templates of its params. */
record SqlTemplates(NamedStatement statement, Map<String, Template> params) {
    static SqlTemplates of(SqlExecutor settings) {
        return new SqlTemplates(
                NamedStatement.parse(settings.statement()),
                Map.copyOf(Maps.transformValues(settings.params(), Template::compile)));
    }

    /** Gives each param's plain JSON value. An optional that has none is null. */
    Map<String, @Nullable Object> render(Scope scope, Map<String, Template> ofAction) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (String name : statement.names()) {
            Template template = ofAction.getOrDefault(name, params.get(name));
            if (template == null) {
                throw new RefusedException("ParamMissing", missing(name));
            } else if (!values.containsKey(name)) {
                Object value = template.value(scope);
                values.put(name, value instanceof Optional<?> ? null : value);
            }
        }
        return values;
    }

    static String missing(String name) {
        return "the statement's :" + name + " has no value; set params." + name + " on the action or the executor";
    }
}
