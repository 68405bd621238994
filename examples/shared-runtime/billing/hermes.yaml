apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: deploy, namespace: billing}
spec:
  runtimeRef: {name: shared, namespace: platform}
  match:
    collectors: [platform/github]
    allOf:
      - {field: $.headers.x-github-event, op: eq, value: push}
      - {field: $.payload.repository.name, op: eq, value: billing}
  actions:
    - name: build
      executorRef: {name: ci}
      body:
        json: {commit: "${payload.after}"}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: ci, namespace: billing}
spec:
  runtimeRef: {name: shared, namespace: platform}
  http:
    url: https://ci.billing.example/builds
    headers:
      - name: X-Token
        secretRef: {name: tokens, key: ci}
---
apiVersion: v1
kind: Secret
metadata:
  name: tokens
  namespace: billing
  labels: {hermes.io/secret: "true"}
stringData:
  ci: replace-me
