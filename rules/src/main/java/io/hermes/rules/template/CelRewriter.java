package io.hermes.rules.template;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelMutableAst;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableCall;
import dev.cel.common.ast.CelReference;
import dev.cel.common.navigation.CelNavigableMutableAst;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.types.OptionalType;
import dev.cel.common.types.SimpleType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a checked expression call {@link CelFunctions} where this dialect differs from CEL. Its parts keep their ids. */
final class CelRewriter {
    private final Map<Long, CelReference> references;
    private final Map<Long, CelType> types;
    private long lastId;

    private CelRewriter(CelAbstractSyntaxTree ast) {
        references = new HashMap<>(ast.getReferenceMap());
        types = new HashMap<>(ast.getTypeMap());
    }

    static CelAbstractSyntaxTree rewrite(CelAbstractSyntaxTree ast) {
        var rewriter = new CelRewriter(ast);
        CelMutableAst tree = CelMutableAst.fromCelAst(ast);
        CelNavigableMutableExpr root = CelNavigableMutableAst.fromAst(tree).getRoot();
        rewriter.lastId = root.maxId();
        root.allNodes().map(CelNavigableMutableExpr::expr).toList().forEach(rewriter::rewrite);
        return CelAbstractSyntaxTree.newCheckedAst(
                tree.toParsedAst().getExpr(), ast.getSource(), rewriter.references, rewriter.types);
    }

    private void rewrite(CelMutableExpr part) {
        CelMutableExpr from = selectedFrom(part);
        if (from != null) {
            if (part.getKind() == Kind.SELECT && part.select().testOnly()) {
                passNullAlong(part);
            } else if (isOptionalStep(part) || types.get(from.id()) instanceof OptionalType) {
                passNull(part, from);
            }
        }
        if (part.getKind() == Kind.CALL) {
            redirect(part);
        }
    }

    /** CEL asks {@link CelFunctions} for a call that none of its overloads takes. */
    private void redirect(CelMutableExpr call) {
        long id = call.id();
        String function = call.call().function();
        CelReference reference = references.get(id);
        if (reference != null && CelFunctions.takesOver(function) && !comparesNoNumber(call.call())) {
            references.put(
                    id,
                    overloads(Stream.concat(
                                    reference.overloadIds().stream()
                                            .filter(name -> CelFunctions.leavesToCel(function, name)),
                                    Stream.of(CelFunctions.OVERLOAD))
                            .toList()));
        }
    }

    /** Most conditions compare strings, which CEL does faster by itself. */
    private boolean comparesNoNumber(CelMutableCall call) {
        return Set.of("_==_", "_!=_").contains(call.function())
                && call.args().stream()
                        .map(side -> types.get(side.id()))
                        .anyMatch(type -> SimpleType.STRING.equals(type) || SimpleType.BOOL.equals(type));
    }

    private void passNullAlong(CelMutableExpr step) {
        CelMutableExpr from = selectedFrom(step);
        if (from != null) {
            passNull(step, from);
            passNullAlong(from);
        }
    }

    /** Turns a null into an optional without a value, from which anything can be selected. */
    private void passNull(CelMutableExpr step, CelMutableExpr from) {
        CelMutableExpr wrapped =
                CelMutableExpr.ofCall(++lastId, CelMutableCall.create(CelFunctions.NULL_AS_NONE, from));
        references.put(lastId, overloads(List.of(CelFunctions.OVERLOAD)));
        types.put(lastId, SimpleType.DYN);
        if (step.getKind() == Kind.SELECT) {
            step.select().setOperand(wrapped);
        } else {
            step.call().setArg(0, wrapped);
        }
    }

    private static @Nullable CelMutableExpr selectedFrom(CelMutableExpr part) {
        if (part.getKind() == Kind.SELECT) {
            return part.select().operand();
        }
        boolean selects = isOptionalStep(part)
                || (part.getKind() == Kind.CALL && part.call().function().equals("_[_]"));
        return selects ? part.call().args().get(0) : null;
    }

    /** Whether it is {@code .?name} or {@code [?key]}, or follows one. */
    private static boolean isOptionalStep(CelMutableExpr part) {
        if (part.getKind() == Kind.SELECT) {
            return isOptionalStep(part.select().operand());
        }
        return part.getKind() == Kind.CALL
                && switch (part.call().function()) {
                    case "_?._", "_[?_]" -> true;
                    case "_[_]" -> isOptionalStep(part.call().args().get(0));
                    default -> false;
                };
    }

    private static CelReference overloads(List<String> ids) {
        return CelReference.newBuilder().addOverloadIds(ids).build();
    }
}
