# Label these Secrets hermes.io/secret=true: hooks
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: hooks-order}
spec:
  webhook:
    path: /order
    verify:
      type: Bearer
      secretRefs:
        - {name: hooks, key: token}
    methods: [POST]
  event: {type: hooks-order}
  onUnmatched: Quiet
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: hooks-stock}
spec:
  webhook:
    path: /stock
    verify:
      type: Bearer
      secretRefs:
        - {name: hooks, key: token}
    methods: [POST]
  event: {type: hooks-stock}
  onUnmatched: Quiet
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: ship-both}
spec:
  http: {url: 'http://warehouse.shop.svc/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: ship-both}
spec:
  match:
    collectors: [hooks-order, hooks-stock]
    expression: collector == "hooks-order" && has(payload.state) && string(payload.state) == "paid" || collector == "hooks-stock"
  gather:
    all: [hooks-order, hooks-stock]
    atMost: 7d
    onTimeout: Cancel
  actions:
    - name: both
      executorRef: {name: ship-both}
      body:
        json:
          order: ${string(events.filter(e, e.collector == "hooks-order").last().value().payload.?id.orValue("none"))}
          left: ${string(events.filter(e, e.collector == "hooks-stock").last().value().payload.left)}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: ship-either-order-in}
spec:
  http: {url: 'http://warehouse.shop.svc/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: ship-either-order-in}
spec:
  match:
    collectors: [hooks-order]
    allOf:
      - {field: $.payload.state, op: eq, value: paid}
  actions:
    - name: either
      executorRef: {name: ship-either-order-in}
      body:
        json: {order: '${string(payload.?id.orValue("none"))}'}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: ship-either-stock-in}
spec:
  match:
    collectors: [hooks-stock]
  actions:
    - name: either
      executorRef: {name: ship-either-order-in}
      body:
        json: {order: none, left: '${string(payload.left)}'}
