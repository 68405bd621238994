apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: deploy, namespace: shop}
spec:
  runtimeRef: {name: shared, namespace: platform}
  match:
    collectors: [platform/github]
    allOf:
      - {field: $.headers.x-github-event, op: eq, value: push}
      - {field: $.payload.repository.name, op: eq, value: shop}
  actions:
    - name: build
      executorRef: {name: ci}
      body:
        json: {commit: "${payload.after}"}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: ci, namespace: shop}
spec:
  runtimeRef: {name: shared, namespace: platform}
  http:
    url: https://ci.shop.example/builds
    headers:
      - name: X-Token
        secretRef: {name: tokens, key: ci}
---
apiVersion: v1
kind: Secret
metadata:
  name: tokens
  namespace: shop
  labels: {hermes.io/secret: "true"}
stringData:
  ci: replace-me
  sender: replace-me-too
  worker: and-me-as-well
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: orders, namespace: shop}
spec:
  runtimeRef: {name: shared, namespace: platform}
  webhook:
    verify:
      type: Bearer
      secretRefs: [{name: tokens, key: sender}]
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: pack, namespace: shop}
spec:
  runtimeRef: {name: shared, namespace: platform}
  match:
    collectors: [orders]
  actions:
    - name: pack
      executorRef: {name: warehouse}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: warehouse, namespace: shop}
spec:
  runtimeRef: {name: shared, namespace: platform}
  queue:
    tokenSecretRefs: [{name: tokens, key: worker}]
