package io.hermes.rules.template;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelReference;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.types.SimpleType;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Scope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression that the CEL engine runs. */
final class CelExpression implements Expression {
    private static final Pattern UNDECLARED = Pattern.compile("undeclared reference to '([^']*)'.*");

    // A spec is compiled to admit it, to run it, and again whenever any other resource changes.
    private static final Cache<Map.Entry<String, List<String>>, Expression> COMPILED =
            CacheBuilder.newBuilder().maximumSize(20_000).build();

    private final String source;
    private final CelAbstractSyntaxTree ast;
    private final boolean loops;
    private final CelRuntime.Program program;
    private final CostlyCalls costlyCalls;
    private final boolean grows;

    private CelExpression(String source, CelAbstractSyntaxTree ast) throws CelEvaluationException {
        this.source = source;
        this.ast = ast;
        this.loops = CelNavigableAst.fromAst(ast).getRoot().allNodes().anyMatch(n -> n.getKind() == Kind.COMPREHENSION);
        this.program = CelLanguage.CEL.createProgram(CelRewriter.rewrite(ast));
        this.costlyCalls = new CostlyCalls(ast);
        this.grows = costlyCalls.canGrow();
    }

    static Expression compile(String source) {
        return compile(source, List.of());
    }

    static Expression compile(String source, List<String> ownNames) {
        return COMPILED.asMap().computeIfAbsent(Map.entry(source, ownNames), key -> check(source, ownNames));
    }

    private static Expression check(String source, List<String> ownNames) {
        try {
            return new CelExpression(source, CelLanguage.check(source, ownNames));
        } catch (CelValidationException e) {
            throw new TemplateException(source, describe(e.getErrors().get(0), source, ownNames));
        } catch (CelEvaluationException e) {
            throw new TemplateException(source, CelFailures.describe(e));
        }
    }

    @Override
    public @Nullable Object evaluate(Scope scope) {
        CelEvaluation evaluation = new CelEvaluation(scope);
        try {
            return evaluation.result(run(evaluation, scope.budget()));
        } catch (CelEvaluationException | RuntimeException e) {
            throw new TemplateException(
                    source, evaluation.isOverLimit() ? CelEvaluation.OVER_LIMIT : CelFailures.describe(e));
        }
    }

    private Object run(CelEvaluation evaluation, Budget budget) throws CelEvaluationException {
        if (!budget.isLimited() && !grows) {
            return loops
                    ? program.trace(evaluation, evaluation, evaluation::charge)
                    : program.eval(evaluation, evaluation);
        }
        Map<Long, Object> operands = new HashMap<>();
        return program.trace(evaluation, evaluation, (part, value) -> {
            if (loops || budget.isLimited()) {
                evaluation.charge(part, value);
            }
            costlyCalls.before(part, value, operands, budget);
        });
    }

    @Override
    public Set<String> names() {
        return ast.getReferenceMap().values().stream()
                .map(CelReference::name)
                .filter(NAMES::contains)
                .collect(Collectors.toSet());
    }

    @Override
    public List<Expression> lookups() {
        return CelNavigableAst.fromAst(ast)
                .getRoot()
                .allNodes()
                .filter(node -> node.parent()
                        .flatMap(parent -> lookup(parent.expr()))
                        .map(FieldLookup::parse)
                        .isEmpty())
                .flatMap(node -> lookup(node.expr()).stream())
                .distinct()
                .<Expression>flatMap(text -> Stream.ofNullable(FieldLookup.parse(text)))
                .toList();
    }

    private static Optional<String> lookup(CelExpr expr) {
        if (expr.getKind() == Kind.IDENT) {
            return Optional.of(expr.ident().name());
        }
        if (expr.getKind() == Kind.SELECT) {
            return lookup(expr.select().operand())
                    .map(from -> from + "." + expr.select().field());
        }
        if (!Set.of("_[_]", "_[?_]", "_?._").contains(expr.callOrDefault().function())) {
            return Optional.empty();
        }
        CelConstant key = expr.call().args().get(1).constantOrDefault();
        Optional<String> from = lookup(expr.call().args().get(0));
        return switch (key.getKind()) {
            case INT64_VALUE -> from.map(list -> list + "[" + key.int64Value() + "]");
            case STRING_VALUE -> from.map(map -> map + "['" + key.stringValue() + "']");
            default -> Optional.empty();
        };
    }

    @Override
    public Optional<String> kind() {
        return Optional.ofNullable(
                switch (ast.getResultType().kind()) {
                    case BOOL -> "a boolean";
                    case INT, UINT, DOUBLE -> "a number";
                    case STRING, BYTES, TIMESTAMP, DURATION -> "a string";
                    case LIST -> "a list";
                    case MAP -> "an object";
                    default -> isArithmetic(ast.getExpr()) ? "a number" : null;
                });
    }

    /** With a number on one side, it gives an integer or a double, which CEL can only call {@code dyn}. */
    private boolean isArithmetic(CelExpr part) {
        return CelDeclarations.ARITHMETIC.contains(part.callOrDefault().function())
                && part.call().args().stream()
                        .anyMatch(side -> isArithmetic(side)
                                || ast.getType(side.id())
                                        .filter(Set.of(SimpleType.INT, SimpleType.DOUBLE)::contains)
                                        .isPresent());
    }

    @Override
    public String toString() {
        return source;
    }

    private static String describe(CelIssue issue, String source, List<String> ownNames) {
        if (source.startsWith("$.") || source.startsWith("${")) {
            return "an expression starts with a name, as in payload.id, not with " + source.substring(0, 2);
        }
        Matcher undeclared = UNDECLARED.matcher(issue.getMessage());
        if (undeclared.matches()) {
            String name = undeclared.group(1);
            return source.matches("(?s).*\\b" + Pattern.quote(name) + "\\s*\\(.*")
                    ? "there is no function \"" + name + "\""
                    : "there is no name \"" + name + "\"; "
                            + Spelling.suggest(
                                    name,
                                    Stream.concat(ownNames.stream(), NAMES.stream())
                                            .toList());
        }
        String message = issue.getMessage().replaceAll(" expecting \\{.*| \\(candidates: .*", "");
        return message + " (at character " + (issue.getSourceLocation().getColumn() + 1) + ")";
    }
}
