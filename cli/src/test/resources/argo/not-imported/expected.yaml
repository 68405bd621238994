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
  onUnmatched: Quiet
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: mixed-fine}
spec:
  log: {}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: mixed-fine}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: fine
      executorRef: {name: mixed-fine}

# Not imported: the trigger lua of Sensor/mixed
#   input.yaml:32: error: Sensor/mixed spec.dependencies[2].filters.script: the import cannot translate "for" here; write this filter in CEL, as the route's match.expression
# This draft lacks what is named above.
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesExecutor
# metadata: {name: mixed-lua}
# spec:
#   log: {}
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesRoute
# metadata: {name: mixed-lua}
# spec:
#   match:
#     collectors: [hooks-order]
#     expression: NOT_IMPORTED
#   actions:
#     - name: lua
#       executorRef: {name: mixed-lua}

# Not imported: the trigger typo of Sensor/mixed
#   input.yaml:33: error: Sensor/mixed spec.dependencies[3].filter: unknown field, which Argo ignores here; did you mean "filters"?
# This draft lacks what is named above.
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesExecutor
# metadata: {name: mixed-typo}
# spec:
#   log: {}
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesRoute
# metadata: {name: mixed-typo}
# spec:
#   match:
#     collectors: [hooks-order]
#   actions:
#     - name: typo
#       executorRef: {name: mixed-typo}

# Not imported: the trigger paths of Sensor/mixed
#   input.yaml:39: error: Sensor/mixed spec.dependencies[4].filters.data[0].path: the import cannot translate "*" in a path; name the field, as in body.items.0.id, or write this part in CEL
#   input.yaml:40: error: Sensor/mixed spec.dependencies[4].filters.data[1].path: gjson reads several paths only in brackets, so this finds nothing in Argo; write [body.a,body.b]
#   input.yaml:41: error: Sensor/mixed spec.dependencies[4].filters.data[2].path: Hermes stores no header that is named like a credential; check it with the collector's verify
#   input.yaml:42: error: Sensor/mixed spec.dependencies[4].filters.data[3]: Argo reads this as a pattern, in which .* is any text: not a valid RE2 pattern: missing argument to repetition operator in *
# This draft lacks what is named above.
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesExecutor
# metadata: {name: mixed-paths}
# spec:
#   log: {}
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesRoute
# metadata: {name: mixed-paths}
# spec:
#   match:
#     collectors: [hooks-order]
#     expression: NOT_IMPORTED.contains("a") && NOT_IMPORTED
#   actions:
#     - name: paths
#       executorRef: {name: mixed-paths}

# Not imported: the trigger sources of Sensor/mixed
#   input.yaml:43: error: Sensor/mixed spec.dependencies[5].eventName: the EventSource at input.yaml:1 has no event "orders"; did you mean "order"?
#   input.yaml:14: error: EventSource/brokers spec.nsq.nsq: Hermes has no nsq collector; forward its messages to a webhook collector
#   input.yaml:16: error: EventSource/brokers spec.amqp.amqp.url: Hermes takes no login in a URL; move it to a Secret, and name that in this resource
# This draft lacks what is named above.
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesExecutor
# metadata: {name: mixed-sources-absent}
# spec:
#   log: {}
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesRoute
# metadata: {name: mixed-sources-absent}
# spec:
#   match:
#     collectors: [hooks-orders]
#   actions:
#     - name: sources
#       executorRef: {name: mixed-sources-absent}
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesRoute
# metadata: {name: mixed-sources-nsq}
# spec:
#   match:
#     collectors: [brokers-nsq]
#   actions:
#     - name: sources
#       executorRef: {name: mixed-sources-absent}
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesRoute
# metadata: {name: mixed-sources-amqp}
# spec:
#   match:
#     collectors: [brokers-amqp]
#   actions:
#     - name: sources
#       executorRef: {name: mixed-sources-absent}

# Not imported: the trigger shared of Sensor/mixed
#   input.yaml:52: error: Sensor/mixed spec.triggers[5].template.conditions: gather.all has no alternatives; give the alternatives' collectors one event.type, and gather that with the other type

# Not imported: the trigger lambda of Sensor/mixed
#   input.yaml:53: error: Sensor/mixed spec.triggers[6].template.awsLambda: Hermes has no awsLambda executor; send to an SQS queue that starts the function, with an sqs executor

# Not imported: the trigger git of Sensor/mixed
#   input.yaml:54: error: Sensor/mixed spec.triggers[7].template.k8s.source: Hermes fetches no object from git, S3, a URL or a file; paste the object under source.resource

# Not imported: the trigger host of Sensor/mixed
#   input.yaml:58: error: Sensor/mixed spec.triggers[8].template.http.parameters[0].src.dataTemplate: the import cannot translate "env" with these arguments; write this value as a Hermes template, in CEL
#   input.yaml:58: error: Sensor/mixed spec.triggers[8].template.http.url: the scheme and host must be fixed; write a URL such as https://example.com/, and append to its path

# Not imported: the trigger namespace of Sensor/mixed
#   input.yaml:59: error: Sensor/mixed spec.triggers[9]: Hermes refuses spec.actions[0].body.json.metadata.namespace of the HermesRoute/mixed-namespace: it cannot come from an event; write it out
# This draft lacks what is named above.
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesExecutor
# metadata: {name: mixed-namespace}
# spec:
#   kubernetes: {serviceAccountName: default}
#   retry: {maxRetries: 0}
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesRoute
# metadata: {name: mixed-namespace}
# spec:
#   match:
#     collectors: [hooks-order]
#   actions:
#     - name: namespace
#       executorRef: {name: mixed-namespace}
#       body:
#         json:
#           apiVersion: v1
#           kind: ConfigMap
#           metadata: {name: a, namespace: '${string(payload.team)}'}

# Not imported: the trigger kind of Sensor/options
#   input.yaml:79: error: Sensor/options spec.triggers[0].template.argoWorkflow.source.resource.kind: submit takes a Workflow; write kind: Workflow, or use submit-from

# Not imported: the trigger wait of Sensor/options
#   input.yaml:80: error: Sensor/options spec.triggers[1].template.argoWorkflow.args[0]: Hermes does not run the argo command; set what this option would set in the Workflow itself

# Not imported: the trigger pair of Sensor/options
#   input.yaml:81: error: Sensor/options spec.triggers[2].template.argoWorkflow.args[0]: this option takes NAME=VALUE; write it so, with a name that comes from no event

# Not imported: the trigger lists of Sensor/options
#   input.yaml:82: error: Sensor/options spec.triggers[3].template.k8s.patchStrategy: Hermes's Patch is a JSON merge patch, which replaces whole lists; use operation: update, which becomes a server-side apply
# This draft lacks what is named above.
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesCollector
# metadata: {name: options-push}
# spec:
#   webhook:
#     path: /push
#     verify:
#       type: Bearer
#       secretRefs:
#         - {name: hooks, key: token}
#     methods: [POST]
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesExecutor
# metadata: {name: options-lists}
# spec:
#   kubernetes: {serviceAccountName: default, operation: Patch}
#   retry: {maxRetries: 0}
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesRoute
# metadata: {name: options-lists}
# spec:
#   match:
#     collectors: [options-push]
#   actions:
#     - name: lists
#       executorRef: {name: options-lists}
#       body:
#         json:
#           apiVersion: v1
#           kind: Pod
#           metadata: {name: a}
#           spec:
#             containers:
#               - {name: a}

# Not imported: the trigger dlq of Sensor/options
#   input.yaml:84: error: Sensor/options spec.triggers[4].dlqTrigger: a fallback sends the same body as its action; give both triggers one payload, or remove this and use hermes replay on the dead letters
# This draft lacks what is named above.
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesExecutor
# metadata: {name: options-dlq}
# spec:
#   http: {url: 'http://a.svc/'}
#   timeout: 1m
#   retry: {maxRetries: 0}
# ---
# apiVersion: hermes.io/v1alpha1
# kind: HermesRoute
# metadata: {name: options-dlq}
# spec:
#   match:
#     collectors: [options-push]
#   actions:
#     - name: dlq
#       executorRef: {name: options-dlq}
#       body:
#         json: {a: '${string(payload.a)}'}
