apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: github, namespace: ci}
spec:
  github:
    shop:
      webhook: {endpoint: /push, port: "12000", method: POST}
      webhookSecret: {name: github-hook, key: secret}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: build, namespace: ci}
spec:
  template: {serviceAccountName: builder}
  dependencies:
    - name: push
      eventSourceName: github
      eventName: shop
      filters:
        data:
          - {path: headers.X-Github-Event, type: string, value: [push]}
          - {path: body.ref, type: string, value: [^refs/heads/main$]}
  triggers:
    - template:
        name: build
        argoWorkflow:
          operation: submit
          source:
            resource:
              apiVersion: argoproj.io/v1alpha1
              kind: Workflow
              metadata: {generateName: build-, creationTimestamp: null}
              spec:
                workflowTemplateRef: {name: build}
                arguments:
                  parameters: [{name: commit}]
          parameters:
            - {src: {dependencyName: push, dataKey: body.after}, dest: spec.arguments.parameters.0.value}
      atLeastOnce: true
      retryStrategy: {steps: 4, duration: 30s, factor: 2}
      rateLimit: {unit: Minute, requestsPerUnit: 20}
