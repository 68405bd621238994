apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: hooks}
spec:
  webhook:
    order: {endpoint: /order, port: "12000", method: POST, authSecret: {name: hooks, key: token}, metadata: {shop: north}}
    stock: {endpoint: /stock, port: "12000", method: POST, authSecret: {name: hooks, key: token}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: ship}
spec:
  dependencies:
    - name: order-in
      eventSourceName: hooks
      eventName: order
      filters: {data: [{path: body.state, type: string, value: [^paid$]}]}
    - {name: stock-in, eventSourceName: hooks, eventName: stock}
  triggers:
    - template:
        name: both
        http: &call
          url: http://warehouse.shop.svc/
          timeout: 10
          payload:
            - {src: {dependencyName: order-in, dataKey: body.id, value: none}, dest: order}
            - {src: {dependencyName: stock-in, dataKey: body.left}, dest: left}
    - template:
        name: either
        conditions: order-in || stock-in
        http: *call
