apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: hooks}
spec:
  webhook:
    order: {endpoint: /order, port: "12000", method: POST, authSecret: {name: hooks, key: token}, metadata: {shop: north}}
    stock: {endpoint: /stock, port: "12000", method: POST, authSecret: {name: hooks, key: token}}
---
apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: brokers}
spec:
  nsq:
    nsq: {hostAddress: "nsq:4161", topic: orders}
  amqp:
    amqp: {url: "amqp://shop:not-printed@rabbit/", exchangeName: shop}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: chart}
spec:
  dependencies: [{name: d, eventSourceName: "{{ .Values.source }}", eventName: order}]
  triggers: [{template: {name: log, log: {}}}]
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: mixed}
spec:
  dependencies:
    - {name: fine, eventSourceName: hooks, eventName: order}
    - {name: stock, eventSourceName: hooks, eventName: stock}
    - {name: lua, eventSourceName: hooks, eventName: order, filters: {script: "for _, x in ipairs(event.body) do end"}}
    - {name: typo, eventSourceName: hooks, eventName: order, filter: {data: []}}
    - name: paths
      eventSourceName: hooks
      eventName: order
      filters:
        data:
          - {path: body.*.id, type: string, value: [a]}
          - {path: "body.a,body.b", type: string, value: [a]}
          - {path: header.Authorization, type: string, value: [a]}
          - {path: body.a, type: string, value: ["*"]}
    - {name: absent, eventSourceName: hooks, eventName: orders}
    - {name: nsq, eventSourceName: brokers, eventName: nsq}
    - {name: amqp, eventSourceName: brokers, eventName: amqp}
  triggers:
    - template: {name: fine, conditions: fine, log: {}}
    - template: {name: lua, conditions: lua, log: {}}
    - template: {name: typo, conditions: typo, log: {}}
    - template: {name: paths, conditions: paths, log: {}}
    - template: {name: sources, conditions: absent || nsq || amqp, log: {}}
    - template: {name: shared, conditions: (fine || lua) && stock, log: {}}
    - template: {name: lambda, conditions: fine, awsLambda: {functionName: f}}
    - template: {name: git, conditions: fine, k8s: {source: {git: {url: "https://example.com/a.git"}}}}
    - template:
        name: host
        conditions: fine
        http: {url: "", parameters: [{src: {dependencyName: fine, dataTemplate: "{{ env \"URL\" }}"}, dest: url}]}
    - template:
        name: namespace
        conditions: fine
        k8s:
          source: {resource: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}}
          parameters: [{src: {dependencyName: fine, dataKey: body.team}, dest: metadata.namespace}]
---
apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: options}
spec:
  webhook:
    push: {endpoint: /push, port: "12000", method: POST, authSecret: {name: hooks, key: token}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: options}
spec:
  dependencies: [{name: p, eventSourceName: options, eventName: push}]
  triggers:
    - template: {name: kind, argoWorkflow: {source: {resource: {apiVersion: argoproj.io/v1alpha1, kind: WorkflowTemplate, metadata: {name: a}}}}}
    - template: {name: wait, argoWorkflow: {operation: submit-from, args: [--wait], source: {resource: {kind: WorkflowTemplate, metadata: {name: a}}}}}
    - template: {name: pair, argoWorkflow: {operation: submit-from, args: [-p, sha], source: {resource: {kind: WorkflowTemplate, metadata: {name: a}}}}}
    - template: {name: lists, k8s: {operation: patch, patchStrategy: application/strategic-merge-patch+json, source: {resource: {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a}]}}}}}
    - template: {name: dlq, http: {url: "http://a.svc/", payload: [{src: {dependencyName: p, dataKey: body.a}, dest: a}]}}
      dlqTrigger: {template: {name: other, http: {url: "http://b.svc/"}}}
