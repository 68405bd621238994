package io.hermes.connectors.kubernetes.execute;

import static org.assertj.core.api.Assertions.assertThat;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.admit.Validation;
import io.hermes.rules.event.Body;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Message;
import io.hermes.rules.explain.Preview;
import io.hermes.rules.explain.Previews;
import io.hermes.rules.manifest.Manifests;
import io.hermes.testkit.Yaml;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Event data stays data: what validate refuses, and what explain shows of the rest. */
class ObjectTemplatesTest {
    private static final String JOB =
            "{apiVersion: batch/v1, kind: Job, spec: {template: {spec: {containers: [{name: main, %s}]}}}}";
    private static final String WORKFLOW =
            "{apiVersion: argoproj.io/v1alpha1, kind: Workflow, spec: {arguments: {parameters: [{name: m, value: '${payload.text}'}]}, templates: [{name: main, %s}]}}";
    private static final String TASK_RUN =
            "{apiVersion: tekton.dev/v1, kind: TaskRun, spec: {params: [{name: m, value: '${payload.text}'}], taskSpec: {steps: [{name: main, %s}]}}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            job  | command: [sh, -c, 'echo ${payload.text}']                        | command[2] | pass the value in env
            job  | command: [/bin/bash, -euo, pipefail, -c], args: ['${payload.text}'] | args[0] | run as code
            job  | command: [timeout, '5', python3, -c, 'print(${payload.text})']   | command[4] | run as code
            job  | command: [sh], args: '${payload.list}'                           | args       | run as code
            job  | args: [-c, 'echo ${payload.text}']                               | args[1]    | run as code
            job  | command: ['${payload.text}']                                     | command[0] | choose the program
            job  | command: '${payload.list}'                                       | command    | choose the program
            job  | command: [sh, -c, 'echo ${SHA}']                                 | command[2] | write $${SHA}
            job  | command: [sh, -c, 'echo ${sha:-main}']                           | command[2] | write $${sha:-main}
            job  | command: [sh, -c, 'echo $(B)'], env: [{name: A, value: '${payload.text}'}, {name: B, value: $(A)}] | command[2] | write "$B"
            job  | args: ['$(${payload.text})']                                     | args[0]    | choose what the reference
            job  | env: [{name: '${payload.text}', value: x}]                       | env[0].name | cannot name a variable
            job  | env: '${payload.list}'                                           | env        | cannot come whole
            job  | envFrom: [{secretRef: {name: '${payload.text}'}}]                | name       | cannot choose a Secret
            job  | lifecycle: {postStart: {exec: {command: ['${payload.text}']}}}   | command[0] | expanded or run
            job  | command: [pwsh, -ExecutionPolicy, Bypass, -Command, echo, '${payload.text}'] | command[5] | run as code
            job  | command: [perl, -e, 'print @ARGV', '${payload.text}']            | command[3] | put -- before it
            job  | command: [ruby, -e, 'a = 1', -e, 'puts ${payload.text}']         | command[4] | pass the value in env
            all  | {apiVersion: v1, kind: Pod, spec: {imagePullSecrets: [{name: '${payload.text}'}]}} | name | cannot choose a Secret
            all  | {apiVersion: v1, kind: Pod, spec: {volumes: [{hostPath: {path: '/${payload.text}'}}]}} | path | a folder of the node
            argo | inputs: {artifacts: [{git: {passwordSecret: {name: '${payload.text}'}}}]} | name | cannot choose a Secret
            argo | serviceAccountName: '{{workflow.parameters.m}}'                  | serviceAccountName | an account
            argo | podSpecPatch: '{"priority": {{workflow.parameters.m}}}'          | podSpecPatch | could add any field
            argo | resource: {action: create, manifest: 'a: {{workflow.parameters.m}}'} | manifest | could add any field
            argo | container: {lifecycle: {preStop: {exec: {command: ['{{workflow.parameters.m}}']}}}} | command[0] | expanded or run
            task | envFrom: [{secretRef: {name: $(params.m)}}]                      | name       | or a Secret
            argo | serviceAccountName: '${payload.text}'                            | serviceAccountName | cannot come from an event
            argo | script: {command: [sh], source: 'echo ${payload.text}'}          | source     | run as code
            argo | script: {command: [sh], source: 'echo {{workflow.parameters.m}}'} | source    | put it in env
            argo | container: {command: [sh, -c], args: ['echo {{inputs.parameters.m}}']} | args[0] | put it in env
            argo | container: {args: ['{{workflow.${payload.text}}}']}              | args[0]    | choose what the reference
            task | script: 'echo ${payload.text}'                                   | script     | run as code
            task | script: 'echo $(params.m)'                                       | script     | put it in env
            all  | {apiVersion: v1, kind: '${payload.text}'}                        | kind       | cannot come from an event
            all  | {apiVersion: '${payload.text}', kind: Pod}                       | apiVersion | cannot come from an event
            all  | {kind: Pod}                                                      | apiVersion | is missing
            all  | {apiVersion: v1, kind: Pod, metadata: {namespace: '${payload.text}'}} | namespace | cannot come from an event
            all  | {apiVersion: v1, kind: Pod, metadata: '${payload}'}              | metadata   | write it out
            all  | {apiVersion: v1, kind: Pod, spec: '${payload}'}                  | spec       | cannot come whole
            all  | {apiVersion: v1, kind: Pod, metadata: {name: fixed}}             | metadata   | use generateName
            all  | {apiVersion: v1, kind: ConfigMap}                                | kind       | succeededWhen
            all  | '${payload}'                                                     | actions[0] | sends the object in body.json
            """)
    void validateRefuses(String kind, String part, String field, String remedy) {
        assertThat(findings(object(kind, part))).singleElement().asString().contains(field + ": ", remedy);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            job  | command: [sh, -c, 'echo "$1" $${HOME} $(date)', sh, '${payload.text}'] | a $(SECRET) ; rm | "a $$(SECRET) ; rm"
            job  | command: [python3, run.py, '--at=$(POD)/${payload.text}']        | {{x}} $$   | "--at=$(POD)/{{x}} $$$$"
            job  | command: [perl, -e, 'print @ARGV', --, '${payload.text}']        | -eexit     | "--","-eexit"
            job  | command: [node, app.js, -e, '${payload.text}']                   | x          | "-e","x"
            job  | env: [{name: A, value: '${payload.text}(HOME)'}]                 | $          | "$$(HOME)"
            job  | env: [{name: A, value: '${payload.n}'}]                          | x          | "value":"7"
            job  | env: [{name: A, value: '${payload.map}'}]                        | x          | "{\\"serviceAccountName\\":\\"x\\"}"
            job  | args: '${payload.list}'                                          | $(A)       | "args":["$$(A)","7"]
            job  | image: 'app:${payload.text}', tty: '${payload.n > 1}'            | v1         | "image":"app:v1","tty":true
            job  | resources: '${payload.map}'                                      | x          | gives a list or an object
            argo | container: {env: [{name: M, value: '{{workflow.parameters.m}}'}]} | a; rm $5  | "value":"a; rm $5"
            argo | container: {}                                                    | {{workflow.name}} | which Argo would expand
            argo | container: {}                                                    | a{         | which Argo would expand
            argo | container: {}                                                    | $(SECRET)  | which Kubernetes would expand
            argo | container: {}                                                    | 5$$ each   | which Kubernetes would expand
            task | env: [{name: M, value: $(params.m)}], script: 'echo "$M"'        | {{x}}; rm  | "value":"{{x}}; rm"
            task | image: a                                                         | $(context.taskRun.name) | which Tekton would expand
            all  | {apiVersion: v1, kind: Pod, metadata: {generateName: b-, labels: {namespace: '${payload.n}'}}} | x | "labels":{"namespace":"7"},"name":"b-xxxxxxxxxxxx"
            all  | {apiVersion: v1, kind: Pod, metadata: {labels: {a: '${null}', b: '${[null][0]}'}}} | x | "labels":{"a":null,"b":""}
            all  | {apiVersion: v1, kind: Pod, metadata: {generateName: '${payload.text}'}} | ../     | cannot be an object's name
            """)
    void explainShowsTheTextUnchangedOrTheRefusal(String kind, String part, String text, String shown) {
        assertThat(findings(object(kind, part))).isEmpty();
        assertThat(explained(manifests("Completion", object(kind, part)), text)).contains(shown);
    }

    @Test
    void anotherKindTakesAStructureButNoAccountInIt() {
        String object = "{apiVersion: example.com/v1, kind: Order, spec: '${payload.%s}'}";

        assertThat(explained(manifests("Accepted", object.formatted("list")), "$(A)"))
                .contains("\"spec\":[\"$(A)\",7]");
        assertThat(explained(manifests("Accepted", object.formatted("map")), "admin"))
                .contains("a field that an event must not set");
    }

    @Test
    void aLongPrefixIsCutSoThatTheNameFitsALabel() {
        String object = "{apiVersion: batch/v1, kind: Job, metadata: {generateName: '${payload.text}'}}";

        assertThat(explained(manifests("Accepted", object), "a".repeat(99)))
                .contains("\"" + "a".repeat(51) + "x".repeat(12) + "\"");
    }

    private static String object(String kind, String part) {
        return Map.of("job", JOB, "argo", WORKFLOW, "task", TASK_RUN, "all", "%s")
                .get(kind)
                .formatted(part);
    }

    private static String manifests(String waitFor, String object) {
        return Yaml.OPEN_COLLECTOR
                + Yaml.executor("builds", "kubernetes: {serviceAccountName: ci, waitFor: " + waitFor + "}, timeout: 1m")
                + Yaml.route(
                        "all",
                        "match: {collectors: [in]}, actions: [{name: build, executorRef: {name: builds}, body: {json: "
                                + object + "}}]");
    }

    private static List<String> findings(String object) {
        return Validation.of(Manifests.parse("test.yaml", manifests("Completion", object)), false).stream()
                .map(finding -> finding.field() + ": " + finding.message())
                .toList();
    }

    private static String explained(String manifests, String text) {
        Rules rules = Rules.parse(manifests);
        Body body = Body.json(Map.of(
                "id",
                "a",
                "text",
                text,
                "n",
                7L,
                "list",
                List.of(text, 7L),
                "map",
                Map.of("serviceAccountName", text)));
        Event event =
                rules.reader("in").read(Message.of(body), Instant.EPOCH).get(0).event();
        Preview preview = new Previews(rules, Map.of())
                .of(rules.route("all").orElseThrow(), event)
                .get(0);
        return preview.result() == Preview.Result.sends ? preview.body() : preview.reason();
    }
}
