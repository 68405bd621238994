apiVersion: v1
kind: List
items:
  - apiVersion: argoproj.io/v1alpha1
    kind: EventBus
    metadata: {name: default, namespace: north}
  - apiVersion: sensors.example.com/v1
    kind: Sensor
    metadata: {name: thermometer}
  - apiVersion: argoproj.io/v1alpha1
    kind: EventSource
    metadata: {name: hooks, namespace: north}
    spec:
      webhook:
        New_Order: {endpoint: /in, port: "12000", method: POST, url: ""}
        new.order: {endpoint: /in, port: "13000", method: POST, url: ""}
    status: {conditions: [{type: Deployed, status: "True"}]}
  - apiVersion: argoproj.io/v1alpha1
    kind: EventSource
    metadata: {name: hooks, namespace: south}
    spec:
      webhook:
        New_Order: {endpoint: /in, port: "12000", method: POST}
  - apiVersion: argoproj.io/v1alpha1
    kind: Sensor
    metadata:
      name: audit
      namespace: north
      annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"kind":"Sensor"}'}
      finalizers: [sensor-controller]
      managedFields: [{manager: kubectl, fieldsV1: {"f:spec": {.: {}}}}]
      resourceVersion: "4711"
    spec: &audit
      dependencies: [{name: d, eventSourceName: hooks, eventName: New_Order}]
      triggers: [{template: {name: Write Log, log: {}}}]
    status: {}
  - apiVersion: argoproj.io/v1alpha1
    kind: Sensor
    metadata: {name: audit, namespace: south}
    spec: *audit
  - apiVersion: argoproj.io/v1alpha1
    kind: Sensor
    metadata: {name: audit.of.everything.that.the.northern.shops.have.ever.been.sent, namespace: north}
    spec:
      dependencies:
        - {name: d, eventSourceName: hooks, eventName: New_Order}
        - {name: e, eventSourceName: hooks, eventName: new.order}
      triggers:
        - {template: {name: Write Log, conditions: d, log: {}}}
        - {template: {name: write_log, conditions: e, log: {}}}
