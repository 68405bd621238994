package io.hermes.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.fabric8.generator.annotation.ValidationRule;
import io.hermes.crds.collector.CollectorSpec;
import io.hermes.crds.executor.ExecutorSpec;
import io.hermes.rules.kind.CollectorKind;
import io.hermes.rules.kind.ExecutorKind;
import io.hermes.rules.kind.KindDescriptor;
import io.hermes.rules.kind.Kinds;
import io.hermes.runtime.collect.CollectorFactory;
import io.hermes.runtime.execute.ExecutorFactory;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds each kind to one field, one descriptor and one factory, and keeps the rest of Hermes from knowing it. */
class KindArchitectureTest {
    private static final Path ROOT = Project.root();
    private static final String CONNECTORS = "io.hermes.connectors.";
    private static final List<String> CORE = List.of("rules", "runtime", "operator", "cli");

    /** Hermes's own values, and the libraries that every command loads anyway or that only describe data. */
    private static final Pattern FOR_DESCRIPTORS = Pattern.compile(
            "(java|org\\.jspecify|com\\.google\\.common|com\\.fasterxml\\.jackson|io\\.hermes\\.(crds|rules)"
                    + "|io\\.fabric8\\.kubernetes\\.api\\.model|jakarta\\.mail\\.internet)\\..*");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(Stream.concat(CORE.stream().map(ROOT::resolve), list(ROOT.resolve("connectors")).stream())
                    .map(module -> module.resolve("target/classes"))
                    .toList());

    private static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<KindDescriptor<?>> descriptors() {
        List<KindDescriptor<?>> all = new ArrayList<>(Kinds.COLLECTORS.all());
        all.addAll(Kinds.EXECUTORS.all());
        return all;
    }

    private static List<String> names(List<? extends KindDescriptor<?>> kinds) {
        return kinds.stream().map(KindDescriptor::name).toList();
    }

    @Test
    void eachFieldHasOneDescriptorAndOneFactory() throws NoSuchMethodException {
        assertFields(CollectorSpec.class, Kinds.COLLECTORS.all());
        assertFields(ExecutorSpec.class, Kinds.EXECUTORS.all());
        assertThat(ServiceLoader.load(CollectorKind.class)).hasSameSizeAs(Kinds.COLLECTORS.all());
        assertThat(ServiceLoader.load(ExecutorKind.class)).hasSameSizeAs(Kinds.EXECUTORS.all());
        assertThat(ServiceLoader.load(CollectorFactory.class))
                .map(factory -> factory.kind().name())
                .containsExactlyInAnyOrderElementsOf(names(Kinds.COLLECTORS.all()));
        assertThat(ServiceLoader.load(ExecutorFactory.class))
                .map(factory -> factory.kind().name())
                .containsExactlyInAnyOrderElementsOf(names(Kinds.EXECUTORS.all().stream()
                        .filter(kind -> !kind.isPulled())
                        .toList()));
    }

    private static void assertFields(Class<?> spec, List<? extends KindDescriptor<?>> kinds)
            throws NoSuchMethodException {
        for (KindDescriptor<?> kind : kinds) {
            assertThat(kind.specClass())
                    .as("the descriptor of %s", kind.name())
                    .isEqualTo(spec.getMethod(kind.name()).getReturnType());
        }
        String exactlyOne = spec.getAnnotationsByType(ValidationRule.class)[0].value();
        assertThat(Pattern.compile("self\\.(\\w+)").matcher(exactlyOne).results())
                .map(field -> field.group(1))
                .containsExactlyInAnyOrderElementsOf(names(kinds));
    }

    /** A class may deal with one kind, or tell two apart, as a sample event does with a webhook and a timer. */
    @Test
    void noClassReadsTheFieldsOfManyKinds() {
        Map.of(CollectorSpec.class, names(Kinds.COLLECTORS.all()), ExecutorSpec.class, names(Kinds.EXECUTORS.all()))
                .forEach((spec, kinds) -> CLASSES.forEach(type -> assertThat(type.getAllAccessesFromSelf().stream()
                                .filter(access -> access.getTargetOwner().isEquivalentTo(spec))
                                .map(access -> access.getName())
                                .filter(kinds::contains)
                                .distinct())
                        .as("the kinds that %s reads", type.getName())
                        .hasSizeLessThan(3)));
    }

    @Test
    void noFileListsKindsOrNamesAConnectors() throws IOException {
        List<String> ofConnectors = names(descriptors().stream()
                .filter(kind -> kind.getClass().getName().startsWith(CONNECTORS))
                .toList());
        for (String module : CORE) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(module + "/src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    // The import lists the kinds of another product, and what each of them becomes.
                    if (file.getParent().endsWith("cli/argo")) {
                        continue;
                    }
                    String source = Files.readString(file);
                    // As a literal or at the start of a pattern of fields.
                    List<String> named = names(descriptors()).stream()
                            .distinct()
                            .filter(kind -> Pattern.compile("\"" + kind + "(\\.[\\w.*]+)?\"")
                                    .matcher(source)
                                    .find())
                            .toList();
                    assertThat(named).as("the kinds in %s", file).hasSizeLessThan(3);
                    assertThat(named.stream().filter(ofConnectors::contains).count())
                            .as("connectors in %s", file)
                            .isLessThan(2);
                }
            }
        }
    }

    @Test
    void nothingUsesAConnectorAndAConnectorUsesOnlyTheRuntimeAndWhatIsBelow() {
        for (JavaClass type : CLASSES) {
            String own = connector(type);
            assertThat(type.getDirectDependenciesFromSelf())
                    .filteredOn(used -> !connector(used.getTargetClass()).isEmpty()
                            ? !connector(used.getTargetClass()).equals(own)
                            : !own.isEmpty()
                                    && used.getTargetClass().getName().matches("io\\.hermes\\.(operator|cli)\\..*"))
                    .isEmpty();
        }
    }

    private static String connector(JavaClass type) {
        String name = type.getBaseComponentType().getName();
        return name.startsWith(CONNECTORS) ? name.substring(0, name.indexOf('.', CONNECTORS.length())) : "";
    }

    @Test
    void aDescriptorReachesNoClientLibraryAndNoWorkingPartOfTheRuntime() {
        for (KindDescriptor<?> kind : descriptors()) {
            Set<JavaClass> reached = new HashSet<>();
            reach(CLASSES.get(kind.getClass()), reached);
            assertThat(reached)
                    .as("what %s reaches", kind.getClass().getSimpleName())
                    .filteredOn(type -> !type.isPrimitive() && !isJudgedByWhatItUses(type))
                    .allMatch(type -> FOR_DESCRIPTORS.matcher(type.getName()).matches());
        }
    }

    private static boolean isJudgedByWhatItUses(JavaClass type) {
        return !connector(type).isEmpty() || (type.isRecord() && type.getName().startsWith("io.hermes.runtime."));
    }

    private static void reach(JavaClass type, Set<JavaClass> reached) {
        if (reached.add(type) && isJudgedByWhatItUses(type)) {
            for (Dependency used : type.getDirectDependenciesFromSelf()) {
                reach(used.getTargetClass().getBaseComponentType(), reached);
            }
        }
    }
}
