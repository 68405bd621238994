apiVersion: v1
kind: Namespace
metadata: {name: platform}
---
apiVersion: v1
kind: Namespace
metadata:
  name: billing
  labels: {hermes.io/tenant: "true"}
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {hermes.io/tenant: "true"}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRuntime
metadata: {name: shared, namespace: platform}
spec:
  replicas: 2
  database:
    postgres:
      urlSecretRef: {name: postgres, key: url}
  namespaces:
    selector:
      matchLabels: {hermes.io/tenant: "true"}
    limits: {eventsPerSecond: 500, backlog: 100000}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: github, namespace: platform}
spec:
  runtimeRef: {name: shared}
  webhook:
    verify:
      type: GitHub
      secretRefs: [{name: github, key: secret}]
  onUnmatched: Quiet
  shareWith:
    names: [billing, shop]
---
apiVersion: v1
kind: Secret
metadata:
  name: github
  namespace: platform
  labels: {hermes.io/secret: "true"}
stringData: {secret: replace-me}
