apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: orders}
spec:
  webhook:
    verify: {type: None}   # verify your sender before you expose this
  event:
    id: ${payload.order}
    type: order.paid
  schema:
    type: object
    required: [order, items]
    properties:
      items:
        type: array
        minItems: 1
        items: {required: [sku, price, count], properties: {price: {type: number}, count: {type: integer}}}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: ledger}
spec:
  http:
    url: http://ledger.example/entries
    succeededWhen: response.body.success
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: warehouse}
spec:
  http:
    url: http://warehouse.example/shipments
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: finance}
spec:
  match: {collectors: [orders]}
  actions:
    - name: book
      executorRef: {name: ledger}
      body:
        json:
          order: ${payload.order}
          total: ${payload.items.map(i, decimal(i.price) * i.count).sum().round(2)}
          day: ${timestamp(received_at).format("yyyy-MM-dd", "Europe/Berlin")}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: stock}
spec:
  match: {collectors: [orders]}
  after: [finance]
  actions:
    - name: ship
      executorRef: {name: warehouse}
