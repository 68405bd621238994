package io.hermes.rules.template;

import static dev.cel.common.CelFunctionDecl.newFunctionDeclaration;
import static dev.cel.common.CelOverloadDecl.newGlobalOverload;
import static dev.cel.common.CelOverloadDecl.newMemberOverload;
import static dev.cel.common.types.SimpleType.BYTES;
import static dev.cel.common.types.SimpleType.DOUBLE;
import static dev.cel.common.types.SimpleType.DYN;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;
import static dev.cel.common.types.SimpleType.TIMESTAMP;

import dev.cel.common.CelFunctionDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The signatures that {@link CelFunctions} adds to CEL's. A decimal has the type {@code dyn}, as a payload's numbers do. */
final class CelDeclarations {
    static final List<String> ARITHMETIC = List.of("_+_", "_-_", "_*_", "_/_", "_%_");

    private static final CelType LIST = ListType.create(DYN);

    private CelDeclarations() {}

    static List<CelFunctionDecl> all() {
        List<CelFunctionDecl> all = new ArrayList<>(List.of(
                global("_%_", DOUBLE, DOUBLE, DOUBLE),
                global("decimal", DYN, DYN),
                member("round", DYN, DYN, INT),
                member("sum", DYN, LIST),
                member("min", DYN, LIST),
                member("max", DYN, LIST),
                global("string", STRING, LIST),
                global("string", STRING, MapType.create(DYN, DYN)),
                global("json.decode", DYN, STRING),
                global("json.decode", DYN, BYTES),
                global("json.encode", STRING, DYN),
                member("format", STRING, TIMESTAMP, STRING),
                member("format", STRING, TIMESTAMP, STRING, STRING),
                global("sha256", STRING, STRING),
                global("sha256", STRING, BYTES)));
        for (String operator : ARITHMETIC) {
            all.add(global(operator, DOUBLE, INT, DOUBLE));
            all.add(global(operator, DOUBLE, DOUBLE, INT));
        }
        return all;
    }

    private static CelFunctionDecl global(String name, CelType result, CelType... operands) {
        return newFunctionDeclaration(name, newGlobalOverload(id(name, operands), result, operands));
    }

    private static CelFunctionDecl member(String name, CelType result, CelType... operands) {
        return newFunctionDeclaration(name, newMemberOverload(id(name, operands), result, operands));
    }

    private static String id(String name, CelType... operands) {
        return name + Stream.of(operands).map(CelType::name).toList();
    }
}
