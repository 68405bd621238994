package io.hermes.rules.template;

import static dev.cel.common.types.SimpleType.DYN;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelListsExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.validator.CelAstValidator.IssuesFactory;
import dev.cel.validator.CelValidator;
import dev.cel.validator.CelValidatorFactory;
import dev.cel.validator.validators.DurationLiteralValidator;
import dev.cel.validator.validators.TimestampLiteralValidator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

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
                    CelLanguage::checkLiterals, DurationLiteralValidator.INSTANCE, TimestampLiteralValidator.INSTANCE)
            .build();

    private static final Map<String, CelRuntime.Program> STANDARD = new ConcurrentHashMap<>();

    private CelLanguage() {}

    /** What CEL itself makes of a value, which the expression calls {@code payload}. */
    static Object standard(String expression, Object payload) {
        try {
            return STANDARD.computeIfAbsent(expression, CelLanguage::program).eval(Map.of("payload", payload));
        } catch (CelEvaluationException e) {
            throw new IllegalArgumentException(CelFailures.describe(e), e);
        }
    }

    private static CelRuntime.Program program(String expression) {
        try {
            return CEL.createProgram(CEL.compile(expression).getAst());
        } catch (CelValidationException | CelEvaluationException e) {
            throw new IllegalStateException(e);
        }
    }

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

    private static void checkLiterals(CelNavigableAst ast, Cel cel, IssuesFactory issues) {
        ast.getRoot().allNodes().map(node -> node.expr().callOrDefault()).forEach(call -> {
            List<CelExpr> args = call.args();
            switch (call.function()) {
                // CEL's own check of patterns uses java.util.regex, which accepts more than the RE2 that then runs
                // them.
                case "matches" -> checkText(args.get(args.size() - 1), Regex::compile, issues);
                case "decimal" -> checkText(args.get(0), new CelNumbers(steps -> {})::decimal, issues);
                case "format" -> {
                    CelExpr first = args.get(0);
                    checkText(first, TimeFormat::pattern, issues);
                    args.stream().skip(1).forEach(zone -> checkText(zone, TimeFormat::zone, issues));
                    int values = first.getKind() == CelExpr.ExprKind.Kind.LIST
                            ? first.list().elements().size()
                            : Integer.MAX_VALUE;
                    call.target()
                            .ifPresent(pattern ->
                                    checkText(pattern, text -> new TextFormat(text).checkCount(values), issues));
                }
                default -> {}
            }
        });
    }

    private static void checkText(CelExpr part, Consumer<String> check, IssuesFactory issues) {
        if (part.constantOrDefault().getKind() == CelConstant.Kind.STRING_VALUE) {
            try {
                check.accept(part.constant().stringValue());
            } catch (IllegalArgumentException | ArithmeticException e) {
                issues.addError(part.id(), e.getMessage());
            }
        }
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
                .addFunctionDeclarations(CelDeclarations.all())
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
