package io.hermes.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.hermes.testkit.Project;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> MODULES =
            List.of("crds", "rules", "spool", "client", "runtime", "operator", "cli");
    private static final String IMPURE_METHODS = String.join(
            "|",
            "java\\.time\\..*\\.now\\(.*",
            "java\\.lang\\.System\\.(currentTimeMillis|nanoTime)\\(\\)",
            ".*\\.(random|randomUUID|parallel|parallelStream)\\(\\)",
            ".*Random\\.<init>\\(\\)",
            "java\\.util\\.Collections\\.shuffle\\(java\\.util\\.List\\)",
            "io\\.hermes\\.rules\\.event\\.Event\\.newId\\(.*");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(MODULES.stream()
                    .map(module -> Project.root().resolve(module + "/target/classes"))
                    .toList());

    @Test
    void modulesUseOnlyThoseBelowThem() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers().withOptionalLayers(true);
        for (String module : MODULES) {
            layers = layers.layer(module).definedBy("io.hermes." + module + "..");
        }
        layers.whereLayer("crds")
                .mayNotAccessAnyLayer()
                .whereLayer("spool")
                .mayNotAccessAnyLayer()
                .whereLayer("rules")
                .mayOnlyAccessLayers("crds")
                .whereLayer("client")
                .mayOnlyAccessLayers("spool")
                .whereLayer("runtime")
                .mayOnlyAccessLayers("crds", "rules", "spool")
                .whereLayer("operator")
                .mayOnlyAccessLayers("crds", "rules")
                .check(CLASSES);
    }

    @Test
    void theRuntimesPackagesFormNoCycle() {
        slices().matching("io.hermes.runtime.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void thePackagesOfTheRulesFormNoCycle() {
        slices().matching("io.hermes.rules.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theEngineHasNoClockChanceThreadOrLogger() {
        noClasses()
                .that()
                .resideInAPackage("io.hermes.rules.engine..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.time\\.(Clock|InstantSource)|java\\.util\\.(Date|Calendar|Timer)"
                                + "|.*\\.(Stopwatch|Ticker|SecureRandom|ThreadLocalRandom)|java\\.lang\\.Thread.*"
                                + "|java\\.util\\.concurrent\\..*(Executor|Future|ForkJoin).*"
                                + "|org\\.slf4j\\..*|java\\.util\\.logging\\..*|java\\.lang\\.System\\$Logger|java\\.io\\.PrintStream")
                .orShould()
                .accessTargetWhere(describe(
                        "it reads the time, draws without a seed or forks",
                        access -> access.getTarget().getFullName().matches(IMPURE_METHODS)))
                .check(CLASSES);
    }

    @Test
    void rulesTouchNoNetworkAndNoDatabase() {
        noClasses()
                .that()
                .resideInAPackage("io.hermes.rules..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "java.net.http..", "java.nio.channels..", "javax.net..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\.net\\.(.*Socket|.*URLConnection)")
                .check(CLASSES);
    }

    @Test
    void theRuntimeHasNoKubernetesClient() {
        noClasses()
                .that()
                .resideInAPackage("io.hermes.runtime..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*KubernetesClient.*|io\\.javaoperatorsdk\\..*")
                .check(CLASSES);
    }

    @Test
    void onlyTheStoreAndItsHistorySpeakSql() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..runtime.deliver..", "..runtime.intake..", "..runtime.collect..", "..runtime.execute..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.sql..")
                .check(CLASSES);
    }
}
