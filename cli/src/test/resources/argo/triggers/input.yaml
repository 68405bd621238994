apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: hooks}
spec:
  webhook:
    order: {endpoint: /order, port: "12000", method: POST, authSecret: {name: hooks, key: token}, metadata: {shop: north}}
    stock: {endpoint: /stock, port: "12000", method: POST, authSecret: {name: hooks, key: token}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: objects}
data:
  note: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: note}
    data: {on-call: "y", zip: "007", limit: "1e3"}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: out}
spec:
  template: {serviceAccountName: operator}
  dependencies: [{name: o, eventSourceName: hooks, eventName: order}]
  triggers:
    - template:
        name: slack
        slack: {slackToken: {name: slack, key: token}, channel: orders, message: "New order "}
      parameters: [{src: &id {dependencyName: o, dataKey: body.id}, dest: slack.message, operation: append}]
    - template:
        name: email
        email: {host: smtp.example.com, port: 465, from: shop@example.com, to: [ops@example.com], subject: " is in", body: See the shop.}
      parameters: [{src: *id, dest: email.subject, operation: prepend}]
    - template:
        name: kafka
        kafka: {url: "kafka:9092", topic: orders, payload: [{src: *id, dest: id}], parameters: [{src: *id, dest: partitioningKey}]}
    - template:
        name: nats
        nats: {url: "nats:4222", subject: orders, payload: [{src: {dependencyName: o, dataKey: body}}]}
    - template:
        name: update
        k8s: {operation: update, source: {configmap: {name: objects, key: note}}, parameters: [{src: *id, dest: data.order}]}
    - template:
        name: patch
        k8s: {operation: patch, source: {resource: {apiVersion: v1, kind: ConfigMap, metadata: {name: note}, data: {zip: null}}}}
    - template:
        name: from-template
        argoWorkflow: {operation: submit-from, source: {resource: {kind: WorkflowTemplate, metadata: {name: pack}}}}
    - template:
        name: stop
        argoWorkflow:
          operation: stop
          source: {resource: {metadata: {name: pack-}}}
          parameters: [{src: *id, dest: metadata.name, operation: append}]
    - template:
        name: whole-event
        http: {url: "http://shop/", payload: [{src: {dependencyName: o}}]}
