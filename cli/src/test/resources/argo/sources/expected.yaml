# Label these Secrets hermes.io/secret=true: in-minio, login
# Let the runtime impersonate these ServiceAccounts: watcher
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: in-kafka}
spec:
  kafka:
    bootstrapServers: ['kafka-0:9092', 'kafka-1:9092']
    tls: {}
    sasl:
      mechanism: ScramSha512
      username: shop
      passwordSecretRef: {name: login, key: password}
    topics: [orders]
    group: shop
    contentType: text/plain
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: kafka}
spec:
  http: {url: 'http://shop/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: kafka}
spec:
  match:
    collectors: [in-kafka]
  actions:
    - name: tell
      executorRef: {name: kafka}
      body:
        text: ${string(payload)} ${int(headers["kafka-partition"])}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: in-amqp}
spec:
  amqp:
    url: amqp://rabbit:5672/
    queue: hermes-in-amqp
    bind:
      exchange: shop
      routingKeys: [order.*]
    contentType: application/json
    usernameSecretRef: {name: login, key: user}
    passwordSecretRef: {name: login, key: password}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: amqp}
spec:
  http: {url: 'http://shop/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: amqp}
spec:
  match:
    collectors: [in-amqp]
  actions:
    - name: tell
      executorRef: {name: amqp}
      body:
        text: ${headers[?"amqp-routing-key"].orValue("")} ${headers[?"amqp-correlation-id"].orValue("")}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: in-mqtt}
spec:
  mqtt:
    url: mqtt://mqtt:1883
    topics: [cellar/+]
    protocol: Mqtt311
    contentType: application/json
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: mqtt}
spec:
  http: {url: 'http://shop/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: mqtt}
spec:
  match:
    collectors: [in-mqtt]
  actions:
    - name: tell
      executorRef: {name: mqtt}
      body:
        text: ${headers["mqtt-topic"]}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: in-nats}
spec:
  nats:
    servers: ['nats:4222']
    tokenSecretRef: {name: login, key: password}
    subject: orders.>
    contentType: application/json
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: nats}
spec:
  http: {url: 'http://shop/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: nats}
spec:
  match:
    collectors: [in-nats]
  actions:
    - name: tell
      executorRef: {name: nats}
      body:
        text: ${headers["nats-subject"]}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: in-sqs}
spec:
  sqs:
    queueUrl: https://sqs.eu-west-1.amazonaws.com/orders
    aws: {roleArn: 'arn:aws:iam::123456789012:role/shop'}
    contentType: application/json
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: sqs}
spec:
  http: {url: 'http://shop/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: sqs}
spec:
  match:
    collectors: [in-sqs]
  actions:
    - name: tell
      executorRef: {name: sqs}
      body:
        text: ${headers.shop}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: in-redis}
spec:
  redis:
    url: redis://redis:6379/2
    stream: orders
    group: argo-events-cg
    passwordSecretRef: {name: login, key: password}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: redis}
spec:
  http: {url: 'http://shop/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: redis}
spec:
  match:
    collectors: [in-redis]
  actions:
    - name: tell
      executorRef: {name: redis}
      body:
        text: ${payload.id}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: in-calendar}
spec:
  timer: {schedule: 0 9 * * 1-5, timeZone: Europe/Berlin, catchUp: All}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: calendar}
spec:
  http: {url: 'http://shop/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: calendar}
spec:
  match:
    collectors: [in-calendar]
  actions:
    - name: tell
      executorRef: {name: calendar}
      body:
        text: ${timestamp(headers["scheduled-at"]).format("yyyy-MM-dd HH:mm:ss Z z", "Europe/Berlin")}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: in-file}
spec:
  file: {directory: /inbox}
  onUnmatched: Quiet
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: file}
spec:
  http: {url: 'http://shop/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: file}
spec:
  match:
    collectors: [in-file]
    allOf:
      - {field: $.headers.file-name, op: suffix, value: .csv}
  actions:
    - name: tell
      executorRef: {name: file}
      body:
        text: ${"/inbox/" + headers["file-name"]}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: in-resource}
spec:
  kubernetes:
    serviceAccountName: watcher
    watch:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      namespace: shop
      labelSelector: team in (a,b),!draft
    when: event_type in ["networkpolicy.added", "networkpolicy.modified"] && has(object.?metadata.name) && !object.metadata.name.startsWith("tmp-")
    existing: Report
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: resource}
spec:
  http: {url: 'http://shop/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: resource}
spec:
  match:
    collectors: [in-resource]
  actions:
    - name: tell
      executorRef: {name: resource}
      body:
        text: '${{"added": "ADD", "modified": "UPDATE", "deleted": "DELETE"}[event_type.split(".")[1]]} ${payload.metadata.name}'
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: in-minio}
spec:
  webhook:
    verify:
      type: Bearer
      secretRefs:
        - {name: in-minio, key: token}
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: minio}
spec:
  http: {url: 'http://shop/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: minio}
spec:
  match:
    collectors: [in-minio]
  actions:
    - name: tell
      executorRef: {name: minio}
      body:
        text: ${payload.Records[0].s3.object.key}
---
apiVersion: hermes.io/v1alpha1
kind: HermesCollector
metadata: {name: in-query}
spec:
  webhook:
    verify: {type: None}
    methods: [GET]
---
apiVersion: hermes.io/v1alpha1
kind: HermesExecutor
metadata: {name: query}
spec:
  http: {url: 'http://shop/'}
  retry: {maxRetries: 0}
---
apiVersion: hermes.io/v1alpha1
kind: HermesRoute
metadata: {name: query}
spec:
  match:
    collectors: [in-query]
  actions:
    - name: tell
      executorRef: {name: query}
      body:
        text: ${query.id}
