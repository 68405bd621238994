# Label these Secrets hermes.io/secret=true: hooks, slack
# Let the runtime impersonate these ServiceAccounts: operator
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
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: out-slack}
spec:
  http:
    url: https://slack.com/api/chat.postMessage
    auth:
      bearer:
        tokenSecretRef: {name: slack, key: token}
    succeededWhen: response.body.ok
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: out-slack}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: slack
      executorRef: {name: out-slack}
      body:
        json:
          channel: orders
          text: New order ${payload.id}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: out-email}
spec:
  email:
    host: smtp.example.com
    port: 465
    security: Tls
    from: shop@example.com
    to: [ops@example.com]
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: out-email}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: email
      executorRef: {name: out-email}
      params: {subject: '${payload.id} is in'}
      body:
        text: See the shop.
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: out-kafka}
spec:
  kafka:
    bootstrapServers: ['kafka:9092']
    topic: orders
    key: ${payload.id}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: out-kafka}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: kafka
      executorRef: {name: out-kafka}
      body:
        json: {id: '${string(payload.id)}'}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: out-nats}
spec:
  nats:
    servers: ['nats:4222']
    subject: orders
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: out-nats}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: nats
      executorRef: {name: out-nats}
      body:
        text: ${payload}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: out-update}
spec:
  kubernetes: {serviceAccountName: operator, operation: Apply}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: out-update}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: update
      executorRef: {name: out-update}
      body:
        json:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: note}
          data: {on-call: 'y', zip: '007', limit: '1e3', order: '${string(payload.id)}'}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: out-patch}
spec:
  kubernetes: {serviceAccountName: operator, operation: Patch}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: out-patch}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: patch
      executorRef: {name: out-patch}
      body:
        json:
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: note}
          data: {zip: '${null}'}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: out-from-template}
spec:
  kubernetes: {serviceAccountName: operator}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: out-from-template}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: from-template
      executorRef: {name: out-from-template}
      body:
        json:
          apiVersion: argoproj.io/v1alpha1
          kind: Workflow
          metadata: {generateName: pack-}
          spec:
            workflowTemplateRef: {name: pack}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: out-stop}
spec:
  kubernetes: {serviceAccountName: operator, operation: Patch}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: out-stop}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: stop
      executorRef: {name: out-stop}
      body:
        json:
          apiVersion: argoproj.io/v1alpha1
          kind: Workflow
          metadata: {name: 'pack-${payload.id}'}
          spec: {shutdown: Stop}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: out-whole-event}
spec:
  http: {url: 'http://shop/'}
  timeout: 1m
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: out-whole-event}
spec:
  match:
    collectors: [hooks-order]
  actions:
    - name: whole-event
      executorRef: {name: out-whole-event}
      body:
        text: '${json.encode({"context": {"id": event_id, "source": "hooks", "specversion": "1.0", "type": "webhook", "datacontenttype": "application/json", "subject": "order", "time": timestamp(received_at).format("yyyy-MM-dd''T''HH:mm:ssX")}, "data": base64.encode(bytes(json.encode({"header": headers, "body": payload, "metadata": {"shop": "north"}})))})}'
