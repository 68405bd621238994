package io.hermes.operator.desired;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hermes.crds.HermesRuntime;
import io.hermes.crds.runtime.RuntimeSpec;
import io.hermes.operator.Given;
import io.hermes.testkit.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each folder holds a runtime and the objects that it leads to. {@code -Dregenerate} writes those afresh. */
class WorkloadTest {
    private static final Path CASES = Project.root().resolve("operator/src/test/resources/desired");

    static List<Path> cases() throws IOException {
        try (Stream<Path> folders = Files.list(CASES)) {
            return folders.map(Path::getFileName).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aRuntimeLeadsToTheExpectedObjects(Path name) throws IOException {
        var runtime = (HermesRuntime)
                Given.stored(Given.parse(Files.readString(CASES.resolve(name).resolve("given.yaml"))));
        var workload = new Workload(new Names(runtime), Storage.of(runtime.getSpec(), null), Given.IMAGE, false);
        List<HasMetadata> objects =
                new ArrayList<>(List.of(workload.deployment(), workload.hooksService(), workload.adminService()));
        workload.serviceAccount().ifPresent(objects::add);
        workload.disruptionBudget().ifPresent(objects::add);
        workload.claim().ifPresent(objects::add);

        String yaml =
                objects.stream().map(new KubernetesSerialization()::asYaml).collect(joining());
        Path expected = CASES.resolve(name).resolve("expected.yaml");
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(expected, yaml);
        }
        assertThat(expected).hasContent(yaml);
    }

    @Test
    void scalingAndRetentionRestartNoPod() {
        Names changed = Given.names(Given.POSTGRES.replace("replicas: 2", "replicas: 3, retention: 1d"));

        assertThat(RuntimePod.template(changed, Storage.POSTGRES, Given.IMAGE, false))
                .isEqualTo(RuntimePod.template(Given.names(Given.POSTGRES), Storage.POSTGRES, Given.IMAGE, false));
    }

    private static PodSpec pod(String fields, boolean onOpenShift) {
        return RuntimePod.template(
                        Given.names("{database: {sqlite: {}}, " + fields + "}"),
                        Storage.SQLITE,
                        Given.IMAGE,
                        onOpenShift)
                .getSpec();
    }

    @Test
    void nullInAPodTemplateSaysNothingAndPatchDeleteRemoves() {
        PodSpec pod = pod("""
                podTemplate: {spec: {securityContext: {runAsUser: null, fsGroup: {$patch: delete}},
                  containers: [{name: hermes, env: [{name: JAVA_OPTS, $patch: delete}]}]}}""", false);

        assertThat(pod.getSecurityContext().getRunAsUser()).isEqualTo(10001);
        assertThat(pod.getSecurityContext().getFsGroup()).isNull();
        assertThat(Trees.of(pod).toString())
                .doesNotContain("JAVA_OPTS", "$patch")
                .contains(ApiToken.FOLDER_VARIABLE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | replicas: 1                       | 10001 | 10001
            true  | replicas: 1                       |       |
            false | runAs: {}                         |       |
            true  | runAs: {user: 2000, fsGroup: 300} | 2000  | 300
            """)
    void theIdsAreLeftToOpenShiftUnlessTheRuntimeNamesThem(
            boolean onOpenShift, String fields, Long user, Long fsGroup) {
        var context = pod(fields, onOpenShift).getSecurityContext();

        assertThat(context.getRunAsUser()).isEqualTo(user);
        assertThat(context.getFsGroup()).isEqualTo(fsGroup);
        assertThat(context.getRunAsNonRoot()).isTrue();
    }

    @Test
    void closingAGateReachesAVersionThatWasAcceptedBefore() {
        HermesRuntime runtime = Given.names("{database: {sqlite: {}}, image: mine, allowScripts: true}")
                .owner();

        RuntimeSpec enforced = new Gates(true, false, false).enforcedOn(runtime).getSpec();

        assertThat(enforced.allowScripts()).isFalse();
        assertThat(enforced.image()).isEqualTo("mine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | retention: 1d
            true  | podTemplate: {spec: {containers: [{name: hermes, volumeMounts: [{name: in, mountPath: /in}]}]}}
            true  | allowScripts: true, kubernetesToken: Always
            false | kubernetesToken: Never
            false | allowScripts: true
            false | image: with-plugins
            false | podTemplate: {spec: {containers: [{name: hermes, image: with-plugins}]}}
            false | podTemplate: {spec: {containers: [{name: hermes, env: [{name: HERMES_PLUGINS, value: /in}]}]}}
            false | podTemplate: {spec: {containers: [{name: hermes, volumeMounts: [{name: in, mountPath: /opt/hermes/plugins}]}]}}
            """)
    void scriptsAndPluginsGetNoTokenUnlessTheRuntimeSaysSo(boolean mounted, String fields) {
        var pod = RuntimePod.template(
                        Given.names("{database: {sqlite: {}}, " + fields + "}"), Storage.SQLITE, Given.IMAGE, false)
                .getSpec();

        assertThat(pod.getAutomountServiceAccountToken()).isFalse();
        assertThat(Trees.of(pod).findValues("serviceAccountToken")).hasSize(mounted ? 1 : 0);
    }

    @Test
    void aPodTemplateThatNamesAServiceAccountKeepsIt() {
        var workload = new Workload(
                Given.names("{database: {sqlite: {}}, podTemplate: {spec: {serviceAccountName: mine}}}"),
                Storage.SQLITE,
                Given.IMAGE,
                false);

        assertThat(workload.serviceAccount()).isEmpty();
        assertThat(workload.deployment().getSpec().getTemplate().getSpec().getServiceAccountName())
                .isEqualTo("mine");
    }
}
