apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: orders}
spec:
  webhook:
    verify: {type: None}   # verify your sender before you expose this
  event:
    id: ${payload.order}
    type: ${payload.type}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: warehouse}
spec:
  http:
    url: http://warehouse.example/reservations/${payload.order}/release
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: unpaid-orders}
spec:
  match: {collectors: [orders], eventTypes: [order.created]}
  cancelOn: {key: "${payload.order}", eventTypes: [order.paid]}
  actions:
    - name: release-stock
      executorRef: {name: warehouse}
      delay: 30m
