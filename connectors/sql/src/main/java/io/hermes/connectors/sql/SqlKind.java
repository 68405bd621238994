package io.hermes.connectors.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import io.hermes.crds.executor.SqlExecutor;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Json;
import io.hermes.rules.kind.Checks;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.ExecutorPreview;
import io.hermes.rules.kind.MessageKey;
import io.hermes.rules.template.Spelling;
import java.util.List;
import java.util.Optional;

/** Runs one statement on PostgreSQL, with bound values. */
public final class SqlKind implements ExecutorKind<SqlExecutor> {
    @Override
    public String name() {
        return "sql";
    }

    @Override
    public Class<SqlExecutor> specClass() {
        return SqlExecutor.class;
    }

    @Override
    public List<String> params() {
        return List.of("*");
    }

    @Override
    public List<String> templateFields() {
        return List.of("params.*");
    }

    @Override
    public void check(Checks settings) {
        settings.texts(DatabaseUrl::parse, "url")
                .texts(user -> Checks.require(!user.isEmpty(), "it is empty; name the role to log in as"), "username")
                .texts(NamedStatement::parse, "statement")
                .whole((field, sql) -> sql.path("params")
                        .forEachEntry((name, value) -> settings.attempt(
                                field + ".params." + name, () -> checkParam(sql, name, value.asText()))));
    }

    @Override
    public void checkParam(JsonNode settings, String name, String value) {
        namesIn(settings).filter(names -> !names.contains(name)).ifPresent(names -> {
            String remedy = settings.path("statement").asText().contains(":" + name)
                    ? "none is read in quotes or comments, and as a subscript one is written [(:" + name + ")]"
                    : names.isEmpty() ? "it takes none" : Spelling.suggest(name, names);
            throw new IllegalArgumentException("the statement has no param :" + name + "; " + remedy);
        });
    }

    @Override
    public void checkParams(JsonNode settings, JsonNode params) {
        for (String name : namesIn(settings).orElse(List.of())) {
            Checks.require(params.has(name) || settings.path("params").has(name), SqlTemplates.missing(name));
        }
    }

    /** Gives nothing for a statement with a mistake, which is reported at its own field. */
    private static Optional<List<String>> namesIn(JsonNode settings) {
        try {
            return Optional.of(NamedStatement.parse(settings.path("statement").asText()).names().stream()
                    .distinct()
                    .toList());
        } catch (IllegalArgumentException reportedElsewhere) {
            return Optional.empty();
        }
    }

    @Override
    public void checkBody(JsonNode settings, Checks action) {
        action.nodes("body", (field, body) -> {
            throw new IllegalArgumentException("a statement takes no body; give its values in params");
        });
    }

    /** A row has no key of its own, so the event's keeps the order. */
    @Override
    public Optional<MessageKey> messageKey(SqlExecutor settings) {
        return Optional.of((scope, params) -> "");
    }

    /** The values are shown as one JSON object, in which their types can be seen. */
    @Override
    public ExecutorPreview preview(SqlExecutor settings) {
        SqlTemplates templates = SqlTemplates.of(settings);
        String statement = templates.statement().line();
        return call -> ExecutorPreview.Request.of(
                ImmutableMap.of("url", settings.url(), "statement", statement),
                Body.of(Json.write(templates.render(call.scope(), call.params())), Body.JSON));
    }

    @Override
    public String summary(String resource, SqlExecutor settings) {
        // A URL that was refused may hold a password.
        return settings.url().matches("[^@?]*") ? "sql " + settings.url().replaceFirst(".*://", "") : "sql";
    }
}
