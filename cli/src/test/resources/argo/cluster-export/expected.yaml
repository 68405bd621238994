apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: hooks-new-order, namespace: north}
spec:
  webhook:
    verify: {type: None}
    methods: [POST]
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: audit, namespace: north}
spec:
  log: {}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: audit, namespace: north}
spec:
  match:
    collectors: [hooks-new-order]
  actions:
    - name: write-log
      executorRef: {name: audit}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: hooks-new-order, namespace: south}
spec:
  webhook:
    path: /in
    verify: {type: None}
    methods: [POST]
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: audit, namespace: south}
spec:
  log: {}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: audit, namespace: south}
spec:
  match:
    collectors: [hooks-new-order]
  actions:
    - name: write-log
      executorRef: {name: audit}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata:
  name: audit-of-everything-that-the-northern-shops-have-ever-been-sent
  namespace: north
spec:
  log: {}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: audit-of-everything-that-the-northern-shops-have-ever-been-sent
  namespace: north
spec:
  match:
    collectors: [hooks-new-order]
  actions:
    - name: write-log
      executorRef: {name: audit-of-everything-that-the-northern-shops-have-ever-been-sent}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: hooks-new-order-2, namespace: north}
spec:
  webhook:
    verify: {type: None}
    methods: [POST]
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata:
  name: audit-of-everything-that-the-northern-shops-have-ever-been-se-2
  namespace: north
spec:
  log: {}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata:
  name: audit-of-everything-that-the-northern-shops-have-ever-been-se-2
  namespace: north
spec:
  match:
    collectors: [hooks-new-order-2]
  actions:
    - name: write-log
      executorRef: {name: audit-of-everything-that-the-northern-shops-have-ever-been-se-2}
