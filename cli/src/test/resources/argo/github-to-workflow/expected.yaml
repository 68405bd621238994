# Label these Secrets hermes.io/secret=true: ci/github-hook
# Let the runtime impersonate these ServiceAccounts: ci/builder
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: github-shop, namespace: ci}
spec:
  webhook:
    path: /push
    verify:
      type: GitHub
      secretRefs:
        - {name: github-hook, key: secret}
  onUnmatched: Quiet
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: build, namespace: ci}
spec:
  kubernetes: {serviceAccountName: builder}
  retry:
    delays: [30s, 1m, 2m]
  rateLimit: {limit: 20, per: 1m}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: build, namespace: ci}
spec:
  match:
    collectors: [github-shop]
    allOf:
      - {field: $.headers.x-github-event, op: contains, value: push}
      - {field: $.payload.ref, op: eq, value: refs/heads/main}
  actions:
    - name: build
      executorRef: {name: build}
      body:
        json:
          apiVersion: argoproj.io/v1alpha1
          kind: Workflow
          metadata: {generateName: build-}
          spec:
            workflowTemplateRef: {name: build}
            arguments:
              parameters:
                - {name: commit, value: '${payload.after}'}
