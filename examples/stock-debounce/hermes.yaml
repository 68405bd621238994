apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: inventory}
spec:
  webhook:
    verify: {type: None}   # verify your sender before you expose this
  event:
    type: stock.changed
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: shop}
spec:
  http:
    url: http://shop.example/products/${payload.sku}/stock
    method: PUT
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: publish-stock}
spec:
  match: {collectors: [inventory], eventTypes: [stock.changed]}
  gather: {key: "${payload.sku}", quiet: 2s, atMost: 10s, maxSize: 500}
  # An older figure that is being retried must not overwrite a newer one.
  ordering: {key: "${payload.sku}", onDead: Continue}
  actions:
    - name: put
      executorRef: {name: shop}
      body:
        json:
          stock: ${payload.stock}
          changes: ${size(events)}
