package io.hermes.rules.template;

import static dev.cel.common.types.SimpleType.DYN;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;

import com.google.common.collect.Iterables;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelListsExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.validator.CelAstValidator.IssuesFactory;
import dev.cel.validator.CelValidator;
import dev.cel.validator.CelValidatorFactory;
import dev.cel.validator.validators.DurationLiteralValidator;
import dev.cel.validator.validators.TimestampLiteralValidator;
import java.util.List;

/** The dialect of CEL that rules are written in. It is slow to build, so it loads when first needed. */
final class CelLanguage {
    private static final CelOptions OPTIONS = CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .enablePrattParser(true)
            .maxExpressionCodePointSize(8192)
            .maxParseRecursionDepth(64)
            .maxRegexProgramSize(Regex.MAX_PROGRAM_SIZE)
            .build();

    static final Cel CEL = build();

    private static final CelValidator LITERALS = CelValidatorFactory.standardCelValidatorBuilder(CEL)
            .addAstValidators(
                    CelLanguage::checkPatterns, DurationLiteralValidator.INSTANCE, TimestampLiteralValidator.INSTANCE)
            .build();

    private CelLanguage() {}

    static CelAbstractSyntaxTree check(String source, List<String> ownNames) throws CelValidationException {
        return LITERALS.validate(declaring(ownNames).compile(source).getAst()).getAst();
    }

    private static Cel declaring(List<String> names) {
        if (names.isEmpty()) {
            return CEL;
        }
        CelBuilder cel = CEL.toCelBuilder();
        names.forEach(name -> cel.addVar(name, DYN));
        return cel.build();
    }

    // CEL's own check of patterns uses java.util.regex, which accepts more than the RE2 that then runs them.
    private static void checkPatterns(CelNavigableAst ast, Cel cel, IssuesFactory issues) {
        ast.getRoot()
                .allNodes()
                .map(node -> node.expr().callOrDefault())
                .filter(call -> call.function().equals("matches"))
                .map(call -> Iterables.getLast(call.args()))
                .filter(pattern -> pattern.constantOrDefault().getKind() == CelConstant.Kind.STRING_VALUE)
                .forEach(pattern -> {
                    try {
                        Regex.compile(pattern.constant().stringValue());
                    } catch (IllegalArgumentException e) {
                        issues.addError(pattern.id(), e.getMessage());
                    }
                });
    }

    // The newer planner walks a whole payload to read one field of it, which defeats lazy parsing.
    @SuppressWarnings("deprecation")
    private static Cel build() {
        // Without range(), whose size the sender of an event could choose.
        CelListsExtensions lists = CelExtensions.lists(
                CelListsExtensions.Function.SLICE,
                CelListsExtensions.Function.FLATTEN,
                CelListsExtensions.Function.DISTINCT,
                CelListsExtensions.Function.SORT);
        CelBuilder cel = CelFactory.legacyCelBuilder()
                .setOptions(OPTIONS)
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addCompilerLibraries(CelExtensions.optional(), CelExtensions.strings(), CelExtensions.math(), lists)
                .addRuntimeLibraries(CelExtensions.optional(), CelExtensions.strings(), CelExtensions.math(), lists)
                .addCompilerLibraries(CelExtensions.encoders(OPTIONS), CelExtensions.regex())
                .addRuntimeLibraries(CelExtensions.encoders(OPTIONS), CelExtensions.regex());
        Expression.NAMES.forEach(name -> cel.addVar(name, typeOf(name)));
        return cel.build();
    }

    private static CelType typeOf(String name) {
        return switch (name) {
            case "payload", "envelope", "parent_id" -> DYN;
            case "priority" -> INT;
            case "headers", "query" -> MapType.create(STRING, STRING);
            case "steps" -> MapType.create(STRING, DYN);
            case "events" -> ListType.create(DYN);
            default -> STRING;
        };
    }
}
