# Label these Secrets hermes.io/secret=true: hooks
# Let the runtime impersonate these ServiceAccounts: default
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: hooks-jobs}
spec:
  amqp:
    url: amqp://rabbit:5672
    queue: hermes-hooks-jobs
    bind:
      exchange: jobs
      routingKeys: [all]
    contentType: application/json
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: jobs}
spec:
  http: {url: 'http://first.ci.svc/'}
  timeout: 1m
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: jobs-dlq}
spec:
  log: {}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: jobs}
spec:
  match:
    collectors: [hooks-jobs]
  actions:
    - name: type
      executorRef: {name: jobs}
      body:
        json: {type: '${headers[?"content-type"].orValue("")}'}
      fallback:
        executorRef: {name: jobs-dlq}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: hooks-push}
spec:
  webhook:
    path: /push
    verify:
      type: Bearer
      secretRefs:
        - {name: hooks, key: token}
    methods: [POST]
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: ci-from}
spec:
  kubernetes: {serviceAccountName: default}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: ci-from}
spec:
  match:
    collectors: [hooks-push]
  actions:
    - name: from
      executorRef: {name: ci-from}
      body:
        json:
          apiVersion: argoproj.io/v1alpha1
          kind: Workflow
          metadata:
            generateName: build-
            labels: {team: ci, tier: '1'}
          spec:
            workflowTemplateRef: {name: build}
            arguments:
              parameters:
                - {name: sha, value: '${string(payload.sha)}'}
                - {name: mode, value: a=b}
            entrypoint: test
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: ci-submit}
spec:
  kubernetes: {serviceAccountName: default}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: ci-submit}
spec:
  match:
    collectors: [hooks-push]
  actions:
    - name: submit
      executorRef: {name: ci-submit}
      body:
        json:
          apiVersion: argoproj.io/v1alpha1
          kind: Workflow
          metadata: {name: only}
          spec:
            workflowTemplateRef: {name: build}
            arguments:
              parameters:
                - {name: arch, value: arm}
                - {name: mode, value: fast}
            serviceAccountName: builder
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: ci-restart}
spec:
  kubernetes: {serviceAccountName: default, operation: Patch}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: ci-restart}
spec:
  match:
    collectors: [hooks-push]
  actions:
    - name: restart
      executorRef: {name: ci-restart}
      body:
        json:
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: web}
          spec:
            template:
              metadata:
                annotations: {sha: '${string(payload.sha)}'}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: ci-tell}
spec:
  http: {url: 'http://first.ci.svc/'}
  timeout: 1m
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: ci-tell-dlq}
spec:
  http: {url: 'http://second.ci.svc/'}
  timeout: 1m
  retry:
    delays: [1s]
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: ci-tell}
spec:
  match:
    collectors: [hooks-push]
  actions:
    - name: tell
      executorRef: {name: ci-tell}
      body:
        json: {sha: '${string(payload.sha)}'}
      fallback:
        executorRef: {name: ci-tell-dlq}
