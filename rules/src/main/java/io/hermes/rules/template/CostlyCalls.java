package io.hermes.rules.template;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import io.hermes.rules.event.Budget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The calls in an expression whose work can be the product of their operands' sizes. Nothing stops a call once it has
 * begun, so its worst case is paid for when its last operand is known.
 */
final class CostlyCalls {
    private static final Set<String> ON_PATTERNS =
            Set.of("matches", "regex.replace", "regex.extract", "regex.extractAll");
    private static final Set<String> OTHERS =
            Set.of("replace", "split", "join", "contains", "indexOf", "lastIndexOf", "distinct");

    /** The operands' ids, and the size of the second one's program if it is a pattern. */
    private record Call(String function, List<Long> operands, int program) {}

    private final Map<Long, Call> byOperand = new HashMap<>();

    CostlyCalls(CelAbstractSyntaxTree ast) {
        CelNavigableAst.fromAst(ast)
                .getRoot()
                .allNodes()
                .map(node -> node.expr().callOrDefault())
                .filter(call -> ON_PATTERNS.contains(call.function()) || OTHERS.contains(call.function()))
                .forEach(call -> {
                    List<CelExpr> operands =
                            new ArrayList<>(call.target().stream().toList());
                    operands.addAll(call.args());
                    var costly = new Call(
                            call.function(),
                            operands.stream().map(CelExpr::id).toList(),
                            ON_PATTERNS.contains(call.function()) ? programSize(operands.get(1)) : 0);
                    costly.operands().forEach(id -> byOperand.put(id, costly));
                });
    }

    private static int programSize(CelExpr pattern) {
        CelConstant constant = pattern.constantOrDefault();
        try {
            return constant.getKind() == CelConstant.Kind.STRING_VALUE
                    ? Regex.compile(constant.stringValue()).programSize()
                    : Regex.MAX_PROGRAM_SIZE;
        } catch (IllegalArgumentException failsWhenRun) {
            return Regex.MAX_PROGRAM_SIZE;
        }
    }

    /** The steps that are due now that this part has its value. One run keeps its operands' sizes in {@code sizes}. */
    long stepsAfter(CelExpr part, Object value, Map<Long, Long> sizes) {
        Call call = byOperand.get(part.id());
        if (call == null) {
            return 0;
        }
        sizes.put(part.id(), (long)
                (value instanceof String text ? text.length() : value instanceof Collection<?> list ? list.size() : 0));
        List<Long> operands = call.operands();
        if (part.id() != operands.get(operands.size() - 1)) {
            return 0;
        }
        long first = sizes.getOrDefault(operands.get(0), 0L);
        long others = call.function().equals("distinct") ? first : call.program();
        for (long other : operands.subList(1, operands.size())) {
            others += sizes.getOrDefault(other, 0L);
        }
        // CEL compiles a pattern anew for each call.
        return call.program() + first * others / Budget.CHARACTERS_A_STEP;
    }
}
