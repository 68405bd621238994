package io.hermes.rules.template;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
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
    private static final Set<String> GROWING = Set.of("replace", "regex.replace", "join");
    // One result could otherwise fill the heap that all namespaces share.
    static final long MOST_GROWTH = 16_000_000;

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

    /** Whether one of them can give a text that is many times as long as its operands. */
    boolean canGrow() {
        return byOperand.values().stream().anyMatch(call -> GROWING.contains(call.function()));
    }

    /**
     * Pays for the call whose last operand this part is, if any.
     *
     * @param values where one run keeps its operands
     * @throws IllegalArgumentException if the call would add more than {@link #MOST_GROWTH} characters
     */
    void before(CelExpr part, Object value, Map<Long, Object> values, Budget budget) {
        Call call = byOperand.get(part.id());
        if (call == null) {
            return;
        }
        values.put(part.id(), value);
        if (part.id() == call.operands().get(call.operands().size() - 1)) {
            List<Object> operands = Lists.transform(call.operands(), id -> values.getOrDefault(id, ""));
            budget.spend(steps(call, operands));
            if (growth(call.function(), operands) > MOST_GROWTH) {
                throw new IllegalArgumentException(call.function() + " would add more than 16 million characters");
            }
        }
    }

    private static long steps(Call call, List<Object> operands) {
        long first = size(operands.get(0));
        long others = call.function().equals("distinct") ? first : call.program();
        for (Object other : operands.subList(1, operands.size())) {
            others += size(other);
        }
        // CEL compiles a pattern anew for each call.
        return call.program() + first * others / Budget.CHARACTERS_A_STEP;
    }

    private static long growth(String function, List<Object> operands) {
        if (function.equals("join")) {
            return operands.size() < 2 ? 0 : size(operands.get(0)) * size(operands.get(1));
        }
        if (!GROWING.contains(function)
                || !(operands.get(0) instanceof String text
                        && operands.get(1) instanceof String sought
                        && operands.get(2) instanceof String replacement)
                || (text.length() + 1L) * replacement.length() <= MOST_GROWTH) {
            return 0;
        }
        boolean isPattern = ON_PATTERNS.contains(function);
        long most = operands.size() > 3 && operands.get(3) instanceof Long limit && limit >= 0 ? limit : Long.MAX_VALUE;
        long found = 0;
        if (isPattern) {
            for (var matcher = Regex.compile(sought).matcher(text); found < most && matcher.find(); ) {
                found++;
            }
        } else {
            found = Math.min(
                    most,
                    sought.isEmpty()
                            ? text.length() + 1L
                            : Iterables.size(Splitter.on(sought).split(text)) - 1);
        }
        // Over all matches, a reference to a group repeats at most the whole text.
        long references = isPattern && found > 0 ? CharMatcher.is('\\').countIn(replacement) : 0;
        return found * replacement.length() + references * text.length();
    }

    private static long size(Object value) {
        return value instanceof String text ? text.length() : value instanceof Collection<?> list ? list.size() : 0;
    }
}
