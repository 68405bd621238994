package io.hermes.rules.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.Preconditions;
import com.google.common.base.Throwables;
import com.networknt.schema.Error;
import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.PathType;
import com.networknt.schema.regex.RegularExpression;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Json;
import io.hermes.rules.template.Regex;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A collector's JSON Schema. Only this class refers to the validator, which so loads when a collector has a schema. */
public final class PayloadSchema {
    private static final long STEPS = 1_000_000;
    private static final int MOST_LISTED = 50;
    // Each is kept until the check ends.
    private static final int STEPS_A_MISFIT = 10;
    private static final Pattern DRAFTS = Pattern.compile("(https?://json-schema\\.org/|classpath:)draft[-/].*");
    // A pattern is given nothing but its text.
    private static final ThreadLocal<Budget> BUDGET = ThreadLocal.withInitial(() -> Budget.UNLIMITED);

    private final Schema schema;

    private PayloadSchema(Schema schema) {
        this.schema = schema;
    }

    /** Compiles a schema, or throws an IllegalArgumentException that says what is wrong with it. */
    public static PayloadSchema compile(JsonNode source) {
        SpecificationVersion draft = source.has("$schema")
                ? SpecificationVersion.fromDialectId(
                                dialect(source.get("$schema").asText()))
                        .orElseThrow(
                                () -> new IllegalArgumentException(
                                        "$schema is not the address of draft 4, 6, 7, 2019-09 or 2020-12; leave it out for 2020-12"))
                : SpecificationVersion.DRAFT_2020_12;
        // The validator would follow one of these only when an event reaches it.
        Preconditions.checkArgument(
                source.findValuesAsText("$dynamicRef").stream().allMatch(ref -> ref.isEmpty() || ref.startsWith("#")),
                "a $dynamicRef must start with #, since nothing is fetched");
        Object plain = Json.read(source.toString().getBytes(UTF_8));
        try {
            // A registry of its own, so that no collector can refer to another's $id.
            SchemaRegistry registry = registry(draft);
            new PayloadSchema(registry.getSchema(SchemaLocation.of(draft.getDialectId())))
                    .misfits(plain, budgetFor(0), "schema")
                    .ifPresent(mistakes -> {
                        throw new IllegalArgumentException("it is not a valid JSON Schema: " + mistakes);
                    });
            Schema schema = registry.getSchema(source);
            schema.initializeValidators();

            return new PayloadSchema(schema);
        } catch (SchemaException e) {
            throw new IllegalArgumentException(
                    Throwables.getRootCause(e).getMessage()
                            + "; a $ref must lead to a part of this schema, as \"#/$defs/item\" does, since nothing is fetched",
                    e);
        }
    }

    /** What the events of one message may cost together. */
    static Budget budgetFor(int messageBytes) {
        return new Budget(STEPS + 2L * messageBytes);
    }

    /** Names each field that does not fit, and how. */
    Optional<String> misfits(@Nullable Object value, Budget budget, String root) {
        BUDGET.set(budget);
        var context = new MeteredContext(budget);
        try {
            schema.validate(context, MeteredJson.of(value, budget));
        } catch (ArithmeticException e) {
            return Optional.of(root + ": " + e.getMessage());
        } catch (StackOverflowError e) {
            return Optional.of(root + ": the check goes too deep; look for a $ref that leads back to itself");
        } catch (RuntimeException e) {
            if (!budget.isExceeded()) {
                return Optional.of(root + ": it cannot be checked: " + e.getMessage());
            }
        } finally {
            BUDGET.remove();
        }
        if (budget.isExceeded()) {
            return Optional.of(root + ": checking it takes too many steps; send less at once, or simplify the schema");
        }
        List<Error> errors = context.getErrors();
        String listed = errors.stream()
                .limit(MOST_LISTED)
                .map(error -> describe(error, root))
                .distinct()
                .collect(Collectors.joining("; "));
        return errors.isEmpty()
                ? Optional.empty()
                : Optional.of(listed
                        + (errors.size() > MOST_LISTED ? "; and " + (errors.size() - MOST_LISTED) + " more" : ""));
    }

    private static String describe(Error error, String root) {
        String field = root + error.getInstanceLocation().toString().substring(1);
        String text = switch (String.valueOf(error.getKeyword())) {
            case "required" -> field + "." + error.getProperty() + ": is required";
            case "additionalProperties" -> field + "." + error.getProperty() + ": is not allowed";
            default -> field + ": " + error.getMessage().replace("ECMA-262", "RE2");
        };
        return Ascii.truncate(text, 200, "...").replaceAll("\\p{Cntrl}", " ");
    }

    /** The older drafts' ids end in a #, which is often left out. */
    private static String dialect(String id) {
        String bare = id.replaceFirst("#$", "");
        return bare.contains("/draft-") ? bare + "#" : bare;
    }

    private static SchemaRegistry registry(SpecificationVersion draft) {
        SchemaRegistryConfig config = SchemaRegistryConfig.builder()
                .formatAssertionsEnabled(true)
                .locale(Locale.ENGLISH)
                .pathType(PathType.JSON_PATH)
                .regularExpressionFactory(PayloadSchema::pattern)
                .build();
        return SchemaRegistry.withDefaultDialect(
                draft,
                registry -> registry.schemaRegistryConfig(config)
                        .schemaLoader(loader -> loader.fetchRemoteResources(false)
                                .allow(address ->
                                        DRAFTS.matcher(address.toString()).matches()
                                                && !address.toString().contains(".."))));
    }

    private static RegularExpression pattern(String source) {
        // RE2 spells ECMAScript's four-digit escapes with braces.
        var pattern = Regex.compile(source.replaceAll("(?<!\\\\)\\\\u(\\p{XDigit}{4})", "\\\\x{$1}"));
        BUDGET.get().spend(pattern.programSize());
        return text -> {
            BUDGET.get().spend((long) text.length() * pattern.programSize() / Budget.CHARACTERS_A_STEP);
            return pattern.matcher(text).find();
        };
    }

    /** Pays for each keyword that is applied, since references can multiply them without end. */
    private static final class MeteredContext extends ExecutionContext {
        private final Budget budget;

        MeteredContext(Budget budget) {
            super(ExecutionConfig.builder()
                    .formatAssertionsEnabled(true)
                    .locale(Locale.ENGLISH)
                    .build());
            this.budget = budget;
        }

        @Override
        public void evaluationPathAddLast(String keyword) {
            budget.spend(1);
            super.evaluationPathAddLast(keyword);
        }

        @Override
        public void evaluationPathAddLast(int alternative) {
            budget.spend(1);
            super.evaluationPathAddLast(alternative);
        }

        @Override
        public void addError(Error error) {
            budget.spend(STEPS_A_MISFIT);
            super.addError(error);
        }
    }
}
