---
apiVersion: "v1"
kind: "ConfigMap"
metadata:
  labels:
    app.kubernetes.io/managed-by: "hermes"
    app.kubernetes.io/name: "hermes"
    hermes.io/runtime: "default"
  name: "hermes-default"
  namespace: "shop"
  ownerReferences:
  - apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    controller: true
    name: "default"
    uid: "uid-default"
data:
  manifests.revision: "1798761600000"
  manifests.yaml: |
    ---
    apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRuntime"
    metadata:
      generation: 1
      name: "default"
      namespace: "shop"
      uid: "uid-default"
    spec:
      database:
        sqlite:
          size: "1Gi"
      replicas: 1
      resources:
        requests:
          cpu: "250m"
          memory: "512Mi"
        limits:
          memory: "1Gi"
      service:
        type: "ClusterIP"
      retention: "7d"
      allowScripts: false
      admin: {}
    ---
    apiVersion: "hermes.io/v1alpha1"
    kind: "HermesRoute"
    metadata:
      generation: 1
      name: "ship"
      namespace: "shop"
      uid: "uid-ship"
    spec:
      runtimeRef:
        name: "default"
      match:
        collectors:
        - "in"
      priority: 0
      actions:
      - name: "a"
        executorRef:
          name: "b"
        continueOnFailure: false
        confirm: false
      actionOrder: "Sequential"
      respondAfter: "Stored"
      respondWithin: "10s"
      suspend: false
