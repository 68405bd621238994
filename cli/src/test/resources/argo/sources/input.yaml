apiVersion: v1
kind: Secret
metadata: {name: login}
data: {user: c2hvcA==, password: bm90LXByaW50ZWQ=}
---
apiVersion: argoproj.io/v1alpha1
kind: EventSource
metadata: {name: in}
spec:
  template: {serviceAccountName: watcher}
  kafka:
    kafka:
      url: kafka-0:9092,kafka-1:9092
      topic: orders
      consumerGroup: {groupName: shop}
      tls: {enabled: true}
      sasl: {mechanism: SCRAM-SHA-512, userSecret: &user {name: login, key: user}, passwordSecret: &password {name: login, key: password}}
  amqp:
    amqp: {url: "amqp://rabbit:5672/", exchangeName: shop, exchangeType: topic, routingKey: order.*, jsonBody: true, auth: {username: *user, password: *password}}
  mqtt:
    mqtt: {url: "tcp://mqtt:1883", topic: cellar/+, clientId: argo, jsonBody: true}
  nats:
    nats: {url: "nats://nats", subject: orders.>, jsonBody: true, auth: {token: *password}}
  sqs:
    sqs: {region: eu-west-1, queue: orders, roleARN: "arn:aws:iam::123456789012:role/shop", jsonBody: true}
  redisStream:
    redis: {hostAddress: "redis:6379", db: 2, streams: [orders], password: *password}
  calendar:
    calendar: {schedule: "0 9 * * 1-5", timezone: Europe/Berlin, persistence: {catchup: {enabled: true}}}
  file:
    file: {eventType: CREATE, watchPathConfig: {directory: /inbox/, pathRegexp: '\.csv$'}}
  resource:
    resource:
      namespace: shop
      group: networking.k8s.io
      version: v1
      resource: networkpolicies
      eventTypes: [ADD, UPDATE]
      filter:
        labels: [{key: team, operation: in, value: "a,b"}, {key: draft, operation: "!"}]
        fields: [{key: metadata.name, operation: "!=", value: ^tmp-}]
  minio:
    minio: {endpoint: "minio:9000", bucket: {name: scans}, events: ["s3:ObjectCreated:Put"], filter: {suffix: .pdf}}
  webhook:
    query: {endpoint: /, port: "12000", method: GET}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: kafka}
spec:
  dependencies: [{name: d, eventSourceName: in, eventName: kafka}]
  triggers:
    - template: {name: tell, http: {url: "http://shop/", timeout: 10, payload: [{src: {dependencyName: d, dataTemplate: "{{ b64dec .Input.body }} {{ .Input.partition }}"}}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: amqp}
spec:
  dependencies: [{name: d, eventSourceName: in, eventName: amqp}]
  triggers:
    - template: {name: tell, http: {url: "http://shop/", timeout: 10, payload: [{src: {dependencyName: d, dataTemplate: "{{ .Input.routingKey }} {{ .Input.correlationId }}"}}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: mqtt}
spec:
  dependencies: [{name: d, eventSourceName: in, eventName: mqtt}]
  triggers:
    - template: {name: tell, http: {url: "http://shop/", timeout: 10, payload: [{src: {dependencyName: d, dataTemplate: "{{ .Input.topic }}"}}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: nats}
spec:
  dependencies: [{name: d, eventSourceName: in, eventName: nats}]
  triggers:
    - template: {name: tell, http: {url: "http://shop/", timeout: 10, payload: [{src: {dependencyName: d, dataTemplate: "{{ .Input.subject }}"}}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: sqs}
spec:
  dependencies: [{name: d, eventSourceName: in, eventName: sqs}]
  triggers:
    - template: {name: tell, http: {url: "http://shop/", timeout: 10, payload: [{src: {dependencyName: d, dataTemplate: "{{ .Input.messageAttributes.Shop.StringValue }}"}}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: redis}
spec:
  dependencies: [{name: d, eventSourceName: in, eventName: redis}]
  triggers:
    - template: {name: tell, http: {url: "http://shop/", timeout: 10, payload: [{src: {dependencyName: d, dataTemplate: "{{ .Input.values.id }}"}}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: calendar}
spec:
  dependencies: [{name: d, eventSourceName: in, eventName: calendar}]
  triggers:
    - template: {name: tell, http: {url: "http://shop/", timeout: 10, payload: [{src: {dependencyName: d, dataTemplate: "{{ .Input.eventTime }}"}}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: file}
spec:
  dependencies: [{name: d, eventSourceName: in, eventName: file}]
  triggers:
    - template: {name: tell, http: {url: "http://shop/", timeout: 10, payload: [{src: {dependencyName: d, dataTemplate: "{{ .Input.name }}"}}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: resource}
spec:
  dependencies: [{name: d, eventSourceName: in, eventName: resource}]
  triggers:
    - template: {name: tell, http: {url: "http://shop/", timeout: 10, payload: [{src: {dependencyName: d, dataTemplate: "{{ .Input.type }} {{ .Input.body.metadata.name }}"}}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: minio}
spec:
  dependencies: [{name: d, eventSourceName: in, eventName: minio}]
  triggers:
    - template: {name: tell, http: {url: "http://shop/", timeout: 10, payload: [{src: {dependencyName: d, dataTemplate: "{{ (index .Input.notification 0).s3.object.key }}"}}]}}
---
apiVersion: argoproj.io/v1alpha1
kind: Sensor
metadata: {name: query}
spec:
  dependencies: [{name: d, eventSourceName: in, eventName: query}]
  triggers:
    - template: {name: tell, http: {url: "http://shop/", timeout: 10, payload: [{src: {dependencyName: d, dataTemplate: "{{ index .Input.body.id 0 }}"}}]}}
