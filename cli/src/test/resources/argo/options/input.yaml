apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: hooks}
spec:
  serviceAccountName: misplaced
  webhook:
    push: {endpoint: /push, port: "12000", method: POST, jsonBody: true, authSecret: {name: hooks, key: token}}
  amqp:
    jobs: {url: "amqp://rabbit:5672", exchangeName: jobs, exchangeType: topic, routingKey: all, jsonBody: true}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: jobs}
spec:
  dependencies: [{name: j, eventSourceName: hooks, eventName: jobs}]
  triggers:
    - template:
        name: type
        http:
          url: http://first.ci.svc/
          payload: [{src: {dependencyName: j, dataKey: contentType}, dest: type}]
      atLeastOnce: true
      dlqTrigger: {template: {name: log, log: {}}, atLeastOnce: true}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: ci}
spec:
  dependencies: [{name: p, eventSourceName: hooks, eventName: push}]
  triggers:
    - template:
        name: from
        argoWorkflow:
          operation: submit-from
          args: [-p, sha=, --parameter=mode=a=b, --entrypoint, test, -l, "team=ci,tier=1"]
          source:
            resource: {kind: WorkflowTemplate, metadata: {name: build}, spec: {entrypoint: ignored}}
      parameters: [{src: {dependencyName: p, dataKey: body.sha}, dest: argoWorkflow.args.1, operation: append}]
    - template:
        name: submit
        retryStrategy: {steps: 3}
        argoWorkflow:
          args: [--name, only, -p, mode=fast, --serviceaccount=builder]
          source:
            resource:
              apiVersion: argoproj.io/v1alpha1
              kind: Workflow
              metadata: {generateName: build-}
              spec:
                workflowTemplateRef: {name: build}
                arguments: {parameters: [{name: mode, value: slow}, {name: arch, value: arm}]}
    - template:
        name: restart
        k8s:
          operation: patch
          patchStrategy: application/strategic-merge-patch+json
          source:
            resource: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
          parameters: [{src: {dependencyName: p, dataKey: body.sha}, dest: spec.template.metadata.annotations.sha}]
    - template:
        name: tell
        http:
          url: http://first.ci.svc/
          payload: [{src: {dependencyName: p, dataKey: body.sha}, dest: sha}]
      atLeastOnce: true
      dlqTrigger:
        template:
          name: second
          http:
            url: http://second.ci.svc/
            payload: [{src: {dependencyName: p, dataKey: body.sha}, dest: sha}]
        atLeastOnce: true
        retryStrategy: {steps: 2}
