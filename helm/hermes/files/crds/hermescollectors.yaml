# Generated from the classes in crds by: ./mvnw -pl crds test -Dregenerate
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hermescollectors.hermes.io
spec:
  group: hermes.io
  names:
    kind: HermesCollector
    categories:
    - hermes
    plural: hermescollectors
    singular: hermescollector
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - name: Ready
      type: string
      jsonPath: ".status.conditions[?(@.type==\"Ready\")].status"
    - name: Reason
      type: string
      jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
    - name: Trouble
      type: string
      jsonPath: .status.trouble
    - name: Source
      type: string
      jsonPath: .status.summary
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: "Takes events in from a webhook, timer, folder, broker or Kubernetes watch."
        properties:
          spec:
            properties:
              amqp:
                description: Consumes a RabbitMQ queue.
                properties:
                  bind:
                    description: "Binds the queue to an exchange, and declares it as a durable queue if it is missing."
                    properties:
                      exchange:
                        description: "The exchange, which must exist."
                        type: string
                      routingKeys:
                        description: "The routing keys or patterns to bind. The default is #, which takes all from any exchange but a direct one."
                        items:
                          type: string
                        type: array
                    required:
                    - exchange
                    type: object
                  contentType:
                    description: "The content type of messages that state none. With application/json, one that does not parse is undecodable."
                    type: string
                  passwordSecretRef:
                    description: The user's password.
                    properties:
                      key:
                        description: The key within the Secret.
                        maxLength: 253
                        minLength: 1
                        type: string
                      name:
                        description: The Secret's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  queue:
                    description: The queue to consume.
                    type: string
                  tls:
                    description: Certificates for an amqps:// URL.
                    properties:
                      caSecretRef:
                        description: PEM certificates to trust in place of the system's.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      certSecretRef:
                        description: "A PEM client certificate, with its chain."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      keySecretRef:
                        description: "The client certificate's key, as unencrypted PEM."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: set certSecretRef and keySecretRef together
                      rule: has(self.certSecretRef) == has(self.keySecretRef)
                  url:
                    description: "The server, as amqp://host:port/vhost, or amqps:// for TLS. The password goes in passwordSecretRef."
                    pattern: "^amqps?://[^@/?# ]+(/[^/?# ]*)?$"
                    type: string
                  username:
                    description: The user to log in as. The default is guest.
                    type: string
                  usernameSecretRef:
                    description: "The user, in place of username, if a Secret holds it."
                    properties:
                      key:
                        description: The key within the Secret.
                        maxLength: 253
                        minLength: 1
                        type: string
                      name:
                        description: The Secret's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - key
                    - name
                    type: object
                required:
                - queue
                - url
                type: object
                x-kubernetes-validations:
                - message: tls needs a url that starts with amqps://
                  rule: '!has(self.tls) || self.url.startsWith(''amqps://'')'
                - message: set username and passwordSecretRef together
                  rule: (has(self.username) || has(self.usernameSecretRef)) == has(self.passwordSecretRef)
                - message: "set username or usernameSecretRef, not both"
                  rule: '!has(self.username) || !has(self.usernameSecretRef)'
              event:
                default: {}
                description: "Templates that name each event. Unset ones take what the provider, CloudEvents or the broker gives."
                properties:
                  id:
                    description: "The id. An event whose collector, source, id and type are already stored is a duplicate. Falls back to the Idempotency-Key header, then to a new id."
                    type: string
                  key:
                    description: "A business key, for search and ordering."
                    type: string
                  priority:
                    description: An integer; higher starts first.
                    type: string
                  source:
                    description: The source. Falls back to the collector's name.
                    type: string
                  type:
                    description: The type that routes match on. Falls back to the collector's name.
                    type: string
                type: object
              file:
                description: Reads finished files or lines from a folder.
                properties:
                  charset:
                    description: "The charset of files that have no byte-order mark, such as GBK or windows-1252. Without it, UTF-8."
                    type: string
                  directory:
                    description: "The folder to watch, as the pod sees it."
                    minLength: 1
                    type: string
                  format:
                    description: "How a file or line is read. JsonLines and Csv give an event for each record, and Auto goes by the file's extension. Without it, a file or line is one event, as JSON or else as text."
                    enum:
                    - Auto
                    - Csv
                    - Form
                    - Json
                    - JsonLines
                    - Multipart
                    - Text
                    - Xml
                    type: string
                  glob:
                    default: '*'
                    description: The file names to read.
                    type: string
                  mode:
                    default: File
                    description: "File makes one event per finished file, Lines one per finished line."
                    enum:
                    - File
                    - Lines
                    type: string
                  settle:
                    default: 2s
                    description: "How long a file must stay unchanged to count as finished. In mode Lines, this holds for the last line of a rotated file."
                    pattern: "^([0-9]{1,5})(ms|s|m|h|d)$"
                    type: string
                required:
                - directory
                type: object
              kafka:
                description: Consumes Kafka topics.
                properties:
                  bootstrapServers:
                    description: "Brokers to start from, as host:port."
                    items:
                      type: string
                    minItems: 1
                    type: array
                  contentType:
                    description: "The content type of messages that state none. With application/json, one that does not parse is undecodable."
                    type: string
                  group:
                    description: The consumer group. The default is hermes-<name>.
                    type: string
                  sasl:
                    description: "Logs in with a password, OAuth or AWS IAM."
                    properties:
                      aws:
                        description: "With AwsIam, the region and keys. Without keys, the pod's own identity serves."
                        properties:
                          accessKeySecretRef:
                            description: The access key id.
                            properties:
                              key:
                                description: The key within the Secret.
                                maxLength: 253
                                minLength: 1
                                type: string
                              name:
                                description: The Secret's name.
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - key
                            - name
                            type: object
                          externalId:
                            description: The external id that the role's trust policy asks for.
                            type: string
                          region:
                            description: The region. The default is the one that the address names.
                            pattern: "^[a-z0-9]+(-[a-z0-9]+)*$"
                            type: string
                          roleArn:
                            description: "A role to assume with the keys, or with the pod's identity."
                            pattern: "^arn:[a-z-]+:iam::[0-9]{12}:role/[^ ]+$"
                            type: string
                          secretKeySecretRef:
                            description: The secret access key.
                            properties:
                              key:
                                description: The key within the Secret.
                                maxLength: 253
                                minLength: 1
                                type: string
                              name:
                                description: The Secret's name.
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - key
                            - name
                            type: object
                          stsUrl:
                            description: "Where roles are assumed, such as a VPC endpoint. The default is the region's STS."
                            pattern: "^https?://[A-Za-z0-9.-]+(:[0-9]{1,5})?/?$"
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - message: set accessKeySecretRef and secretKeySecretRef together
                          rule: has(self.accessKeySecretRef) == has(self.secretKeySecretRef)
                        - message: externalId needs a roleArn
                          rule: has(self.roleArn) || !has(self.externalId)
                      extensions:
                        additionalProperties:
                          type: string
                        description: "With OAuth, SASL extensions to send, such as logicalCluster."
                        type: object
                      mechanism:
                        default: Plain
                        description: The SASL mechanism. OAuth and AwsIam both use OAUTHBEARER.
                        enum:
                        - AwsIam
                        - OAuth
                        - Plain
                        - ScramSha256
                        - ScramSha512
                        type: string
                      oauth2:
                        description: "With OAuth, the client credentials that fetch a token."
                        properties:
                          clientId:
                            description: The client's id.
                            minLength: 1
                            type: string
                          clientSecretRef:
                            description: The client's secret.
                            properties:
                              key:
                                description: The key within the Secret.
                                maxLength: 253
                                minLength: 1
                                type: string
                              name:
                                description: The Secret's name.
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - key
                            - name
                            type: object
                          credentialsIn:
                            default: Header
                            description: "Where the client's id and secret go: in a Basic header, or in the form."
                            enum:
                            - Body
                            - Header
                            type: string
                          params:
                            additionalProperties:
                              type: string
                            description: "Further form fields of the token request, such as audience."
                            type: object
                          scopes:
                            description: The scopes to ask for.
                            items:
                              type: string
                            type: array
                          tokenUrl:
                            description: The token endpoint.
                            pattern: "^https?://[^/?#@ ]+([/?][^ ]*)?$"
                            type: string
                        required:
                        - clientId
                        - clientSecretRef
                        - tokenUrl
                        type: object
                      passwordSecretRef:
                        description: The user's password.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      tokenTls:
                        description: Certificates for the token endpoint. The default is the system's authorities.
                        properties:
                          caSecretRef:
                            description: PEM certificates to trust in place of the system's.
                            properties:
                              key:
                                description: The key within the Secret.
                                maxLength: 253
                                minLength: 1
                                type: string
                              name:
                                description: The Secret's name.
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - key
                            - name
                            type: object
                          certSecretRef:
                            description: "A PEM client certificate, with its chain."
                            properties:
                              key:
                                description: The key within the Secret.
                                maxLength: 253
                                minLength: 1
                                type: string
                              name:
                                description: The Secret's name.
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - key
                            - name
                            type: object
                          keySecretRef:
                            description: "The client certificate's key, as unencrypted PEM."
                            properties:
                              key:
                                description: The key within the Secret.
                                maxLength: 253
                                minLength: 1
                                type: string
                              name:
                                description: The Secret's name.
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - key
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: set certSecretRef and keySecretRef together
                          rule: has(self.certSecretRef) == has(self.keySecretRef)
                      username:
                        description: "The user to log in as, with Plain or Scram."
                        minLength: 1
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: "set username and passwordSecretRef, or neither with the mechanism OAuth or AwsIam"
                      rule: "self.mechanism in ['OAuth', 'AwsIam'] ? !has(self.username) && !has(self.passwordSecretRef) : has(self.username) && has(self.passwordSecretRef)"
                    - message: set oauth2 and the mechanism OAuth together
                      rule: has(self.oauth2) == (self.mechanism == 'OAuth')
                    - message: tokenTls and extensions need the mechanism OAuth
                      rule: self.mechanism == 'OAuth' || (!has(self.tokenTls) && (!has(self.extensions) || size(self.extensions) == 0))
                    - message: aws needs the mechanism AwsIam
                      rule: self.mechanism == 'AwsIam' || !has(self.aws)
                  sessionTimeout:
                    default: 10s
                    description: How long the partitions of a pod that died wait before another takes them.
                    pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                    type: string
                  tls:
                    description: "Turns TLS on; {} trusts the system's certificates."
                    properties:
                      caSecretRef:
                        description: PEM certificates to trust in place of the system's.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      certSecretRef:
                        description: "A PEM client certificate, with its chain."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      keySecretRef:
                        description: "The client certificate's key, as unencrypted PEM."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: set certSecretRef and keySecretRef together
                      rule: has(self.certSecretRef) == has(self.keySecretRef)
                  topics:
                    description: The topics to consume.
                    items:
                      type: string
                    minItems: 1
                    type: array
                required:
                - bootstrapServers
                - topics
                type: object
              kubernetes:
                description: "Watches Kubernetes objects. One change is one event, however many pods run."
                properties:
                  existing:
                    default: Ignore
                    description: Whether objects that are older than the watch are reported as added.
                    enum:
                    - Ignore
                    - Report
                    type: string
                  serviceAccountName:
                    description: "The ServiceAccount, in this resource's namespace, whose rights the watch has. Its owner must let the runtime impersonate it."
                    maxLength: 253
                    pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                    type: string
                  watch:
                    description: The objects to watch.
                    properties:
                      apiVersion:
                        description: "Their API version, such as batch/v1."
                        pattern: "^([a-z0-9][-a-z0-9.]*/)?[a-z][-a-z0-9]*$"
                        type: string
                      fieldSelector:
                        description: "Takes only objects with these fields, as kubectl's --field-selector does."
                        type: string
                      kind:
                        description: "Their kind, such as Job."
                        pattern: "^[A-Za-z][-A-Za-z0-9]*$"
                        type: string
                      labelSelector:
                        description: "Takes only objects with these labels, as kubectl's --selector does."
                        type: string
                      namespace:
                        description: "Their namespace, or * for all. The default is this resource's own."
                        pattern: "^([*]|[a-z0-9]([-a-z0-9]*[a-z0-9])?)$"
                        type: string
                    required:
                    - apiVersion
                    - kind
                    type: object
                  when:
                    description: "CEL over `object`, `old` and `event_type`. A change for which it is false gives no event."
                    type: string
                required:
                - serviceAccountName
                - watch
                type: object
              mqtt:
                description: "Subscribes to MQTT topics, with QoS 1 and a lasting session."
                properties:
                  clientId:
                    description: "The client id, which names the session. The default is hermes-<name>."
                    maxLength: 256
                    minLength: 1
                    type: string
                  contentType:
                    description: "The content type of messages that state none. With application/json, one that does not parse is undecodable."
                    type: string
                  passwordSecretRef:
                    description: The user's password.
                    properties:
                      key:
                        description: The key within the Secret.
                        maxLength: 253
                        minLength: 1
                        type: string
                      name:
                        description: The Secret's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  protocol:
                    default: Mqtt5
                    description: "The version of MQTT to speak: Mqtt5, or Mqtt311 for a server that knows only 3.1.1."
                    enum:
                    - Mqtt311
                    - Mqtt5
                    type: string
                  sessionExpiry:
                    default: 7d
                    description: "How long the server keeps the session while no pod is connected. With Mqtt311, the server decides."
                    pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                    type: string
                  tls:
                    description: Certificates for an mqtts:// URL.
                    properties:
                      caSecretRef:
                        description: PEM certificates to trust in place of the system's.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      certSecretRef:
                        description: "A PEM client certificate, with its chain."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      keySecretRef:
                        description: "The client certificate's key, as unencrypted PEM."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: set certSecretRef and keySecretRef together
                      rule: has(self.certSecretRef) == has(self.keySecretRef)
                  topics:
                    description: The topic filters to subscribe to.
                    items:
                      type: string
                    minItems: 1
                    type: array
                  url:
                    description: "The server, as mqtt://host:port, or mqtts:// for TLS. The password goes in passwordSecretRef."
                    pattern: "^mqtts?://([^@/?#: ]+|\\[[0-9a-fA-F:.]+\\])(:[0-9]{1,5})?$"
                    type: string
                  username:
                    description: The user to log in as.
                    type: string
                required:
                - topics
                - url
                type: object
                x-kubernetes-validations:
                - message: tls needs a url that starts with mqtts://
                  rule: '!has(self.tls) || self.url.startsWith(''mqtts://'')'
                - message: passwordSecretRef needs username
                  rule: '!has(self.passwordSecretRef) || has(self.username)'
              nats:
                description: "Consumes a NATS JetStream stream, with a durable consumer."
                properties:
                  consumer:
                    description: "The durable consumer, which is made if it is missing. The default is hermes-<name>."
                    type: string
                  contentType:
                    description: "The content type of messages that state none. With application/json, one that does not parse is undecodable."
                    type: string
                  credentialsSecretRef:
                    description: "A .creds file, or an NKey seed."
                    properties:
                      key:
                        description: The key within the Secret.
                        maxLength: 253
                        minLength: 1
                        type: string
                      name:
                        description: The Secret's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  passwordSecretRef:
                    description: The user's password.
                    properties:
                      key:
                        description: The key within the Secret.
                        maxLength: 253
                        minLength: 1
                        type: string
                      name:
                        description: The Secret's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  servers:
                    description: "Servers to start from, as host:port."
                    items:
                      type: string
                    minItems: 1
                    type: array
                  stream:
                    description: The stream. The default is the one that holds the subject.
                    type: string
                  subject:
                    description: The subject to consume. It may hold wildcards.
                    type: string
                  tls:
                    description: "Turns TLS on; {} trusts the system's certificates."
                    properties:
                      caSecretRef:
                        description: PEM certificates to trust in place of the system's.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      certSecretRef:
                        description: "A PEM client certificate, with its chain."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      keySecretRef:
                        description: "The client certificate's key, as unencrypted PEM."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: set certSecretRef and keySecretRef together
                      rule: has(self.certSecretRef) == has(self.keySecretRef)
                  tokenSecretRef:
                    description: A token to log in with.
                    properties:
                      key:
                        description: The key within the Secret.
                        maxLength: 253
                        minLength: 1
                        type: string
                      name:
                        description: The Secret's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  username:
                    description: The user to log in as.
                    type: string
                required:
                - servers
                - subject
                type: object
                x-kubernetes-validations:
                - message: set username and passwordSecretRef together
                  rule: has(self.username) == has(self.passwordSecretRef)
                - message: "set at most one of passwordSecretRef, tokenSecretRef or credentialsSecretRef"
                  rule: "[has(self.passwordSecretRef), has(self.tokenSecretRef), has(self.credentialsSecretRef)].filter(x, x).size() <= 1"
              onUnmatched:
                default: Keep
                description: "What happens when no route matches. The event is always kept: Keep also raises an alert, Quiet does not, and Reject answers 422."
                enum:
                - Keep
                - Quiet
                - Reject
                type: string
              redact:
                description: "JSONPaths, such as $.payload.card, that are hidden wherever people look. Actions still get them."
                items:
                  type: string
                type: array
              redis:
                description: Consumes a Redis list or stream.
                properties:
                  contentType:
                    description: "The content type of messages that state none. With application/json, one that does not parse is undecodable."
                    type: string
                  group:
                    description: The stream's consumer group. The default is hermes-<name>.
                    type: string
                  list:
                    description: The key of a list that producers LPUSH to.
                    type: string
                  passwordSecretRef:
                    description: The password.
                    properties:
                      key:
                        description: The key within the Secret.
                        maxLength: 253
                        minLength: 1
                        type: string
                      name:
                        description: The Secret's name.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - key
                    - name
                    type: object
                  sentinel:
                    description: Finds the primary through Sentinel. The host in url is then the name that the sentinels know it by.
                    properties:
                      passwordSecretRef:
                        description: The sentinels' password. The primary's is never sent to them.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      servers:
                        description: "Every sentinel, as host:port."
                        items:
                          type: string
                        maxItems: 9
                        minItems: 1
                        type: array
                      tls:
                        description: "Turns TLS to the sentinels on. Write tls: {} for the system's authorities."
                        properties:
                          caSecretRef:
                            description: PEM certificates to trust in place of the system's.
                            properties:
                              key:
                                description: The key within the Secret.
                                maxLength: 253
                                minLength: 1
                                type: string
                              name:
                                description: The Secret's name.
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - key
                            - name
                            type: object
                          certSecretRef:
                            description: "A PEM client certificate, with its chain."
                            properties:
                              key:
                                description: The key within the Secret.
                                maxLength: 253
                                minLength: 1
                                type: string
                              name:
                                description: The Secret's name.
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - key
                            - name
                            type: object
                          keySecretRef:
                            description: "The client certificate's key, as unencrypted PEM."
                            properties:
                              key:
                                description: The key within the Secret.
                                maxLength: 253
                                minLength: 1
                                type: string
                              name:
                                description: The Secret's name.
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - key
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: set certSecretRef and keySecretRef together
                          rule: has(self.certSecretRef) == has(self.keySecretRef)
                      username:
                        description: The sentinels' ACL user.
                        type: string
                    required:
                    - servers
                    type: object
                    x-kubernetes-validations:
                    - message: username needs passwordSecretRef
                      rule: '!has(self.username) || has(self.passwordSecretRef)'
                  stream:
                    description: The key of a stream.
                    type: string
                  tls:
                    description: Certificates for a rediss:// URL.
                    properties:
                      caSecretRef:
                        description: PEM certificates to trust in place of the system's.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      certSecretRef:
                        description: "A PEM client certificate, with its chain."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      keySecretRef:
                        description: "The client certificate's key, as unencrypted PEM."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: set certSecretRef and keySecretRef together
                      rule: has(self.certSecretRef) == has(self.keySecretRef)
                  url:
                    description: "The server, as redis://host:port/db, or rediss:// for TLS. The password goes in passwordSecretRef."
                    pattern: "^rediss?://[^@/?# ]+(/[0-9]{0,5})?$"
                    type: string
                  username:
                    description: The ACL user.
                    type: string
                required:
                - url
                type: object
                x-kubernetes-validations:
                - message: set exactly one of list or stream
                  rule: "[has(self.list), has(self.stream)].exists_one(x, x)"
                - message: only a stream has a group
                  rule: '!has(self.group) || has(self.stream)'
                - message: tls needs a url that starts with rediss://
                  rule: '!has(self.tls) || self.url.startsWith(''rediss://'')'
                - message: username needs passwordSecretRef
                  rule: '!has(self.username) || has(self.passwordSecretRef)'
              rocketmq:
                description: Consumes a RocketMQ topic.
                properties:
                  acl:
                    description: Logs in with an access key.
                    properties:
                      accessKeySecretRef:
                        description: The access key.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      secretKeySecretRef:
                        description: The secret key.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                    required:
                    - accessKeySecretRef
                    - secretKeySecretRef
                    type: object
                  contentType:
                    description: "The content type of messages that state none. With application/json, one that does not parse is undecodable."
                    type: string
                  group:
                    description: The consumer group. The default is hermes-<name>.
                    pattern: "^[%|a-zA-Z0-9_-]{1,120}$"
                    type: string
                  nameServers:
                    description: "Name servers, as host:port."
                    items:
                      type: string
                    minItems: 1
                    type: array
                  tags:
                    description: The tags to take. The default is all.
                    items:
                      type: string
                    type: array
                  tls:
                    description: "Turns TLS on, for name servers and brokers. {} trusts the system's authorities."
                    properties:
                      caSecretRef:
                        description: PEM certificates to trust in place of the system's.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      certSecretRef:
                        description: "A PEM client certificate, with its chain."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      keySecretRef:
                        description: "The client certificate's key, as unencrypted PEM."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: set certSecretRef and keySecretRef together
                      rule: has(self.certSecretRef) == has(self.keySecretRef)
                  topic:
                    description: The topic to consume.
                    pattern: "^[%|a-zA-Z0-9_-]{1,127}$"
                    type: string
                required:
                - nameServers
                - topic
                type: object
              runtimeRef:
                default:
                  name: default
                description: The HermesRuntime that runs this resource.
                properties:
                  name:
                    description: The resource's name.
                    maxLength: 253
                    minLength: 1
                    type: string
                  namespace:
                    description: "The runtime's namespace, if it is not this one. The runtime must admit this one in its namespaces."
                    pattern: "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$"
                    type: string
                required:
                - name
                type: object
              schema:
                description: "A JSON Schema for each event's payload. A misfit is kept as undecodable, and its sender is told each field."
                x-kubernetes-preserve-unknown-fields: true
              shareWith:
                description: "The other namespaces of its runtime whose routes may name this collector, and so read its events."
                properties:
                  allowOrdering:
                    default: false
                    description: "Whether their routes with ordering get a webhook's events. Those cannot be spooled, so senders get 503 while the database is away."
                    type: boolean
                  names:
                    description: Namespaces by name.
                    items:
                      type: string
                    type: array
                  selector:
                    description: "Namespaces by their labels, besides those that are named. An empty selector chooses all."
                    properties:
                      matchExpressions:
                        description: Requirements that must all hold.
                        items:
                          properties:
                            key:
                              description: The label's name.
                              type: string
                            operator:
                              description: How the label is compared.
                              enum:
                              - DoesNotExist
                              - Exists
                              - In
                              - NotIn
                              type: string
                            values:
                              description: The values for In and NotIn.
                              items:
                                type: string
                              type: array
                          required:
                          - key
                          - operator
                          type: object
                          x-kubernetes-validations:
                          - message: "In and NotIn need values, and Exists and DoesNotExist take none"
                            rule: (self.operator == 'In' || self.operator == 'NotIn') == (has(self.values) && size(self.values) > 0)
                        maxItems: 64
                        type: array
                      matchLabels:
                        additionalProperties:
                          type: string
                        description: "Labels that must all be there, with these values."
                        type: object
                    type: object
                type: object
              split:
                description: "CEL that gives a list. Each element becomes one event, which sees the whole as `envelope`."
                type: string
              sqs:
                description: Consumes an Amazon SQS queue.
                properties:
                  aws:
                    description: "The region and keys. Without keys, the pod's own identity serves."
                    properties:
                      accessKeySecretRef:
                        description: The access key id.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      externalId:
                        description: The external id that the role's trust policy asks for.
                        type: string
                      region:
                        description: The region. The default is the one that the address names.
                        pattern: "^[a-z0-9]+(-[a-z0-9]+)*$"
                        type: string
                      roleArn:
                        description: "A role to assume with the keys, or with the pod's identity."
                        pattern: "^arn:[a-z-]+:iam::[0-9]{12}:role/[^ ]+$"
                        type: string
                      secretKeySecretRef:
                        description: The secret access key.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      stsUrl:
                        description: "Where roles are assumed, such as a VPC endpoint. The default is the region's STS."
                        pattern: "^https?://[A-Za-z0-9.-]+(:[0-9]{1,5})?/?$"
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: set accessKeySecretRef and secretKeySecretRef together
                      rule: has(self.accessKeySecretRef) == has(self.secretKeySecretRef)
                    - message: externalId needs a roleArn
                      rule: has(self.roleArn) || !has(self.externalId)
                  contentType:
                    description: "The content type of messages that state none. With application/json, one that does not parse is undecodable."
                    type: string
                  queueUrl:
                    description: "The queue's URL. Without the account's id, the queue is looked up in the account that Hermes acts as."
                    type: string
                  tls:
                    description: Certificates for an https:// URL.
                    properties:
                      caSecretRef:
                        description: PEM certificates to trust in place of the system's.
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      certSecretRef:
                        description: "A PEM client certificate, with its chain."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                      keySecretRef:
                        description: "The client certificate's key, as unencrypted PEM."
                        properties:
                          key:
                            description: The key within the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                          name:
                            description: The Secret's name.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - key
                        - name
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: set certSecretRef and keySecretRef together
                      rule: has(self.certSecretRef) == has(self.keySecretRef)
                  unwrap:
                    description: "The notices to take apart: Sns gives the published message, and S3 an event for each record."
                    items:
                      enum:
                      - S3
                      - Sns
                      type: string
                    type: array
                  visibilityTimeout:
                    default: 30s
                    description: "How long the messages of a pod that died wait before another takes them, from 2s to 12h."
                    pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                    type: string
                required:
                - queueUrl
                type: object
              timer:
                description: "Makes one event per scheduled instant, however many pods run."
                properties:
                  catchUp:
                    default: Last
                    description: Which instants fire after a time with no pod running.
                    enum:
                    - All
                    - Last
                    - None
                    type: string
                  every:
                    description: "A fixed period, aligned to the Unix epoch."
                    pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                    type: string
                  payload:
                    description: Each event's payload. A field that is null is left out.
                    x-kubernetes-preserve-unknown-fields: true
                  schedule:
                    description: "A cron expression of five fields, such as \"0 9 * * MON-FRI\"."
                    type: string
                  timeZone:
                    default: UTC
                    description: The IANA time zone of schedule.
                    type: string
                type: object
                x-kubernetes-validations:
                - message: set exactly one of schedule or every
                  rule: "[has(self.schedule), has(self.every)].exists_one(x, x)"
                - message: "every is the same in all time zones; use schedule, or remove timeZone"
                  rule: '!has(self.every) || self.timeZone == ''UTC'''
              webhook:
                description: Takes HTTP requests.
                properties:
                  allowFrom:
                    description: "The addresses and CIDR ranges that may send, behind the runtime's trustedProxies. The default is all."
                    items:
                      type: string
                    maxItems: 1000
                    minItems: 1
                    type: array
                  charset:
                    description: "The charset, such as GBK, of a body that declares none, or one that it does not fit. The default is UTF-8."
                    maxLength: 64
                    type: string
                  format:
                    description: "How a body is read. Auto goes by its content type. So does the default, but it leaves JSON lines and CSV whole, and passes on text, XML and multipart that it cannot read."
                    enum:
                    - Auto
                    - Csv
                    - Form
                    - Json
                    - JsonLines
                    - Multipart
                    - Text
                    - Xml
                    type: string
                  handshake:
                    description: A request that is answered and not stored.
                    properties:
                      respond:
                        description: The answer.
                        properties:
                          contentType:
                            description: "The default is application/json for json, and plain text for text."
                            maxLength: 253
                            type: string
                          headers:
                            additionalProperties:
                              type: string
                            description: Templates for further headers.
                            type: object
                          json:
                            description: "The body as JSON whose strings are templates. Set text or json, not both."
                            x-kubernetes-preserve-unknown-fields: true
                          status:
                            description: The HTTP status. The default is 200.
                            maximum: 299.0
                            minimum: 200.0
                            type: integer
                          text:
                            description: "A template for the body. In XML, HTML or a form, its values are escaped."
                            type: string
                        type: object
                      unsigned:
                        description: "Answers without asking for credentials, if the body has at most 16 KiB."
                        type: boolean
                      when:
                        description: "CEL that tells the check from an event. Where it fails, it counts as false."
                        type: string
                    required:
                    - respond
                    - when
                    type: object
                  maxBodySize:
                    default: 25Mi
                    description: "The largest body taken, also after gzip or deflate is undone."
                    pattern: "^[1-9][0-9]{0,5}(Ki|Mi|Gi|Ti|k|M|G|T)?$"
                    type: string
                  methods:
                    description: The methods that bring events. The default is POST and PUT. HEAD always gets 200.
                    items:
                      enum:
                      - GET
                      - PATCH
                      - POST
                      - PUT
                      type: string
                    maxItems: 4
                    minItems: 1
                    type: array
                  path:
                    description: "The path to serve. With /* at its end, also the paths below it. The default is /hooks/<name>."
                    maxLength: 253
                    pattern: "^/[A-Za-z0-9._~/-]*$|^(/[A-Za-z0-9._~/-]*)?/[*]$"
                    type: string
                  respond:
                    description: "The answer for a stored event, in place of the receipt. With respondAfter: Delivered it sees steps."
                    properties:
                      contentType:
                        description: "The default is application/json for json, and plain text for text."
                        maxLength: 253
                        type: string
                      headers:
                        additionalProperties:
                          type: string
                        description: Templates for further headers.
                        type: object
                      json:
                        description: "The body as JSON whose strings are templates. Set text or json, not both."
                        x-kubernetes-preserve-unknown-fields: true
                      status:
                        description: The HTTP status. The default is 200.
                        maximum: 299.0
                        minimum: 200.0
                        type: integer
                      text:
                        description: "A template for the body. In XML, HTML or a form, its values are escaped."
                        type: string
                    type: object
                  verify:
                    description: How a sender proves who it is.
                    properties:
                      bearer:
                        description: "Where the token is, for type Bearer. The default is the header Authorization: Bearer."
                        properties:
                          header:
                            description: "A header whose whole value is the token, such as X-Api-Key."
                            pattern: "^[A-Za-z0-9_-]+$"
                            type: string
                          queryParameter:
                            description: "A query parameter that holds the token, for senders that take only a URL."
                            pattern: "^[A-Za-z0-9_-]+$"
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - message: set exactly one of header or queryParameter
                          rule: has(self.header) != has(self.queryParameter)
                      custom:
                        description: "The description of the sender, for type Custom."
                        properties:
                          answers:
                            description: Answers for a stored event. The first that applies replaces the receipt.
                            items:
                              properties:
                                encrypt:
                                  description: A text to encrypt and sign as the sender would. Templates see steps.encrypted.query and .payload.
                                  type: string
                                ifPresent:
                                  description: "A place that the request must have. It is tested before when, and costs less."
                                  properties:
                                    field:
                                      description: "A path in the body, such as items.0.signature."
                                      type: string
                                    header:
                                      description: A header.
                                      pattern: "^[A-Za-z0-9_-]+$"
                                      type: string
                                    part:
                                      description: "Keeps only this part, counted from 0."
                                      maximum: 15.0
                                      minimum: 0.0
                                      type: integer
                                    prefix:
                                      description: "Keeps the parts that start with this text, and drops it."
                                      type: string
                                    query:
                                      description: A query parameter.
                                      type: string
                                    separator:
                                      description: Cuts the value into parts.
                                      minLength: 1
                                      type: string
                                  type: object
                                respond:
                                  description: The answer.
                                  properties:
                                    contentType:
                                      description: "The default is application/json for json, and plain text for text."
                                      maxLength: 253
                                      type: string
                                    headers:
                                      additionalProperties:
                                        type: string
                                      description: Templates for further headers.
                                      type: object
                                    json:
                                      description: "The body as JSON whose strings are templates. Set text or json, not both."
                                      x-kubernetes-preserve-unknown-fields: true
                                    status:
                                      description: The HTTP status. The default is 200.
                                      maximum: 299.0
                                      minimum: 200.0
                                      type: integer
                                    text:
                                      description: "A template for the body. In XML, HTML or a form, its values are escaped."
                                      type: string
                                  type: object
                                when:
                                  description: "CEL that must hold. Where it fails, it counts as false."
                                  type: string
                              required:
                              - respond
                              type: object
                            maxItems: 16
                            type: array
                          batches:
                            description: Takes each element of a JSON array as an event.
                            type: boolean
                          cloudEvents:
                            description: "Reads CloudEvents. In binary mode their attributes are headers, which may be unsigned."
                            type: boolean
                          contentType:
                            description: "The content type to read every body as, whatever the request says."
                            type: string
                          encryption:
                            description: How the body is encrypted.
                            properties:
                              associatedData:
                                description: "For AesGcm: where the associated data is."
                                properties:
                                  field:
                                    description: "A path in the body, such as items.0.signature."
                                    type: string
                                  header:
                                    description: A header.
                                    pattern: "^[A-Za-z0-9_-]+$"
                                    type: string
                                  part:
                                    description: "Keeps only this part, counted from 0."
                                    maximum: 15.0
                                    minimum: 0.0
                                    type: integer
                                  prefix:
                                    description: "Keeps the parts that start with this text, and drops it."
                                    type: string
                                  query:
                                    description: A query parameter.
                                    type: string
                                  separator:
                                    description: Cuts the value into parts.
                                    minLength: 1
                                    type: string
                                type: object
                              cipher:
                                description: "The cipher, and how its key is made."
                                enum:
                                - AesCbc
                                - AesGcm
                                - WeChatFrame
                                type: string
                              ciphertext:
                                description: "Where the ciphertext may be. The first that is there counts, also as {ciphertext}."
                                items:
                                  properties:
                                    field:
                                      description: "A path in the body, such as items.0.signature."
                                      type: string
                                    header:
                                      description: A header.
                                      pattern: "^[A-Za-z0-9_-]+$"
                                      type: string
                                    part:
                                      description: "Keeps only this part, counted from 0."
                                      maximum: 15.0
                                      minimum: 0.0
                                      type: integer
                                    prefix:
                                      description: "Keeps the parts that start with this text, and drops it."
                                      type: string
                                    query:
                                      description: A query parameter.
                                      type: string
                                    separator:
                                      description: Cuts the value into parts.
                                      minLength: 1
                                      type: string
                                  type: object
                                maxItems: 4
                                minItems: 1
                                type: array
                              into:
                                description: The field that the decrypted JSON replaces. By default it replaces the body.
                                type: string
                              nonce:
                                description: "For AesGcm: where the nonce is, as text."
                                properties:
                                  field:
                                    description: "A path in the body, such as items.0.signature."
                                    type: string
                                  header:
                                    description: A header.
                                    pattern: "^[A-Za-z0-9_-]+$"
                                    type: string
                                  part:
                                    description: "Keeps only this part, counted from 0."
                                    maximum: 15.0
                                    minimum: 0.0
                                    type: integer
                                  prefix:
                                    description: "Keeps the parts that start with this text, and drops it."
                                    type: string
                                  query:
                                    description: A query parameter.
                                    type: string
                                  separator:
                                    description: Cuts the value into parts.
                                    minLength: 1
                                    type: string
                                type: object
                              receiverParam:
                                description: "For WeChatFrame: the param that holds the receiver's id."
                                type: string
                              useSecret:
                                description: "Decrypts with secretRefs, in place of decryptionKeyRefs."
                                type: boolean
                            required:
                            - cipher
                            - ciphertext
                            type: object
                          handshakes:
                            description: Requests that are answered and not stored.
                            items:
                              properties:
                                encrypt:
                                  description: "A text to encrypt and sign, as for answers."
                                  type: string
                                ifPresent:
                                  description: "A place that the request must have. It is tested before when, and costs less."
                                  properties:
                                    field:
                                      description: "A path in the body, such as items.0.signature."
                                      type: string
                                    header:
                                      description: A header.
                                      pattern: "^[A-Za-z0-9_-]+$"
                                      type: string
                                    part:
                                      description: "Keeps only this part, counted from 0."
                                      maximum: 15.0
                                      minimum: 0.0
                                      type: integer
                                    prefix:
                                      description: "Keeps the parts that start with this text, and drops it."
                                      type: string
                                    query:
                                      description: A query parameter.
                                      type: string
                                    separator:
                                      description: Cuts the value into parts.
                                      minLength: 1
                                      type: string
                                  type: object
                                method:
                                  description: The default is POST.
                                  enum:
                                  - GET
                                  - POST
                                  type: string
                                proof:
                                  description: A signature that templates see as steps.proof.
                                  properties:
                                    algorithm:
                                      description: An HMAC or a hash.
                                      enum:
                                      - Basic
                                      - EcdsaSHA256
                                      - Ed25519
                                      - HmacMD5
                                      - HmacSHA1
                                      - HmacSHA256
                                      - HmacSHA512
                                      - Jwt
                                      - MD5
                                      - RsaSHA1
                                      - RsaSHA256
                                      - RsaSHA512
                                      - SHA1
                                      - SHA256
                                      - Token
                                      type: string
                                    encoding:
                                      description: How it is written. The default is Hex.
                                      enum:
                                      - Base64
                                      - Base64Url
                                      - Hex
                                      type: string
                                    signed:
                                      description: "The signed text, with placeholders."
                                      type: string
                                  required:
                                  - algorithm
                                  - signed
                                  type: object
                                respond:
                                  description: The answer.
                                  properties:
                                    contentType:
                                      description: "The default is application/json for json, and plain text for text."
                                      maxLength: 253
                                      type: string
                                    headers:
                                      additionalProperties:
                                        type: string
                                      description: Templates for further headers.
                                      type: object
                                    json:
                                      description: "The body as JSON whose strings are templates. Set text or json, not both."
                                      x-kubernetes-preserve-unknown-fields: true
                                    status:
                                      description: The HTTP status. The default is 200.
                                      maximum: 299.0
                                      minimum: 200.0
                                      type: integer
                                    text:
                                      description: "A template for the body. In XML, HTML or a form, its values are escaped."
                                      type: string
                                  type: object
                                token:
                                  description: "A place that holds one of verify.handshakeTokenRefs, in place of a signature."
                                  properties:
                                    field:
                                      description: "A path in the body, such as items.0.signature."
                                      type: string
                                    header:
                                      description: A header.
                                      pattern: "^[A-Za-z0-9_-]+$"
                                      type: string
                                    part:
                                      description: "Keeps only this part, counted from 0."
                                      maximum: 15.0
                                      minimum: 0.0
                                      type: integer
                                    prefix:
                                      description: "Keeps the parts that start with this text, and drops it."
                                      type: string
                                    query:
                                      description: A query parameter.
                                      type: string
                                    separator:
                                      description: Cuts the value into parts.
                                      minLength: 1
                                      type: string
                                  type: object
                                unsigned:
                                  description: "Answers without credentials, if the body has at most 16 KiB."
                                  type: boolean
                                visit:
                                  description: Where a URL is that must be fetched first. Its host must fit a keyUrl's pattern.
                                  properties:
                                    field:
                                      description: "A path in the body, such as items.0.signature."
                                      type: string
                                    header:
                                      description: A header.
                                      pattern: "^[A-Za-z0-9_-]+$"
                                      type: string
                                    part:
                                      description: "Keeps only this part, counted from 0."
                                      maximum: 15.0
                                      minimum: 0.0
                                      type: integer
                                    prefix:
                                      description: "Keeps the parts that start with this text, and drops it."
                                      type: string
                                    query:
                                      description: A query parameter.
                                      type: string
                                    separator:
                                      description: Cuts the value into parts.
                                      minLength: 1
                                      type: string
                                  type: object
                                when:
                                  description: "CEL that must hold. Where it fails, it counts as false."
                                  type: string
                              required:
                              - respond
                              type: object
                            maxItems: 16
                            type: array
                          id:
                            description: Templates for the event's id. The first whose expressions all give a value is used.
                            items:
                              type: string
                            maxItems: 16
                            type: array
                          params:
                            description: The values that a collector gives in verify.params.
                            items:
                              properties:
                                description:
                                  description: "What it is, for the error when it is missing."
                                  type: string
                                equals:
                                  description: "A place that must hold the value, or one of several that commas separate."
                                  properties:
                                    field:
                                      description: "A path in the body, such as items.0.signature."
                                      type: string
                                    header:
                                      description: A header.
                                      pattern: "^[A-Za-z0-9_-]+$"
                                      type: string
                                    part:
                                      description: "Keeps only this part, counted from 0."
                                      maximum: 15.0
                                      minimum: 0.0
                                      type: integer
                                    prefix:
                                      description: "Keeps the parts that start with this text, and drops it."
                                      type: string
                                    query:
                                      description: A query parameter.
                                      type: string
                                    separator:
                                      description: Cuts the value into parts.
                                      minLength: 1
                                      type: string
                                  type: object
                                name:
                                  description: "Its name in verify.params and in {param:name}."
                                  pattern: "^[A-Za-z][A-Za-z0-9]*$"
                                  type: string
                                optional:
                                  description: Lets a collector leave it out.
                                  type: boolean
                              required:
                              - name
                              type: object
                            maxItems: 16
                            type: array
                          repeatsDiffer:
                            description: "Says that a retry may have another body, so that this is not reported."
                            type: boolean
                          signatures:
                            description: The ways in which it signs. A request must pass one.
                            items:
                              properties:
                                algorithm:
                                  description: How the signature is made.
                                  enum:
                                  - Basic
                                  - EcdsaSHA256
                                  - Ed25519
                                  - HmacMD5
                                  - HmacSHA1
                                  - HmacSHA256
                                  - HmacSHA512
                                  - Jwt
                                  - MD5
                                  - RsaSHA1
                                  - RsaSHA256
                                  - RsaSHA512
                                  - SHA1
                                  - SHA256
                                  - Token
                                  type: string
                                bodyHash:
                                  description: "Where a signed SHA-256 of the body may be, in hex. It then stands in for {fields}."
                                  properties:
                                    field:
                                      description: "A path in the body, such as items.0.signature."
                                      type: string
                                    header:
                                      description: A header.
                                      pattern: "^[A-Za-z0-9_-]+$"
                                      type: string
                                    part:
                                      description: "Keeps only this part, counted from 0."
                                      maximum: 15.0
                                      minimum: 0.0
                                      type: integer
                                    prefix:
                                      description: "Keeps the parts that start with this text, and drops it."
                                      type: string
                                    query:
                                      description: A query parameter.
                                      type: string
                                    separator:
                                      description: Cuts the value into parts.
                                      minLength: 1
                                      type: string
                                  type: object
                                claims:
                                  additionalProperties:
                                    items:
                                      type: string
                                    type: array
                                  description: "For Jwt: each claim's allowed values, with placeholders."
                                  type: object
                                encoding:
                                  description: How the signature is written. The default is Hex.
                                  enum:
                                  - Base64
                                  - Base64Url
                                  - Hex
                                  type: string
                                fields:
                                  description: "What {fields} stands for."
                                  properties:
                                    distinctValues:
                                      description: Signs a repeated value of one name only once.
                                      type: boolean
                                    except:
                                      description: The fields that are not signed.
                                      items:
                                        type: string
                                      type: array
                                    of:
                                      description: Whose fields they are. The default is Form.
                                      enum:
                                      - Form
                                      - Json
                                      - Query
                                      type: string
                                    only:
                                      description: "The fields that are signed, if not all are."
                                      items:
                                        type: string
                                      type: array
                                    pair:
                                      description: What stands between a name and its value.
                                      type: string
                                    separator:
                                      description: What stands between two fields.
                                      type: string
                                    skipEmpty:
                                      description: Leaves out fields without a value.
                                      type: boolean
                                  type: object
                                forbid:
                                  description: "A place that must be empty, because the signature does not cover it."
                                  properties:
                                    field:
                                      description: "A path in the body, such as items.0.signature."
                                      type: string
                                    header:
                                      description: A header.
                                      pattern: "^[A-Za-z0-9_-]+$"
                                      type: string
                                    part:
                                      description: "Keeps only this part, counted from 0."
                                      maximum: 15.0
                                      minimum: 0.0
                                      type: integer
                                    prefix:
                                      description: "Keeps the parts that start with this text, and drops it."
                                      type: string
                                    query:
                                      description: A query parameter.
                                      type: string
                                    separator:
                                      description: Cuts the value into parts.
                                      minLength: 1
                                      type: string
                                  type: object
                                keyEncoding:
                                  description: How a shared key is written in its Secret. The default is Text.
                                  enum:
                                  - Base64
                                  - Hex
                                  - Text
                                  type: string
                                keyPrefix:
                                  description: "Text before the key in its Secret, such as whsec_."
                                  type: string
                                keyUrl:
                                  description: "Where public keys are fetched, in place of secretRefs."
                                  properties:
                                    from:
                                      description: Where a request names the URL.
                                      properties:
                                        field:
                                          description: "A path in the body, such as items.0.signature."
                                          type: string
                                        header:
                                          description: A header.
                                          pattern: "^[A-Za-z0-9_-]+$"
                                          type: string
                                        part:
                                          description: "Keeps only this part, counted from 0."
                                          maximum: 15.0
                                          minimum: 0.0
                                          type: integer
                                        prefix:
                                          description: "Keeps the parts that start with this text, and drops it."
                                          type: string
                                        query:
                                          description: A query parameter.
                                          type: string
                                        separator:
                                          description: Cuts the value into parts.
                                          minLength: 1
                                          type: string
                                      type: object
                                    pattern:
                                      description: "With from: https://, a regular expression for the host, /, and one for the rest."
                                      type: string
                                    url:
                                      description: A fixed URL.
                                      type: string
                                  type: object
                                signed:
                                  description: "The signed text, with placeholders such as {time}. The default is {body}."
                                  maxLength: 2048
                                  type: string
                                sortParts:
                                  description: Sorts the placeholders' values before they are joined.
                                  type: boolean
                                time:
                                  description: "Where the signed time is: Unix seconds or milliseconds, or ISO 8601."
                                  properties:
                                    field:
                                      description: "A path in the body, such as items.0.signature."
                                      type: string
                                    header:
                                      description: A header.
                                      pattern: "^[A-Za-z0-9_-]+$"
                                      type: string
                                    part:
                                      description: "Keeps only this part, counted from 0."
                                      maximum: 15.0
                                      minimum: 0.0
                                      type: integer
                                    prefix:
                                      description: "Keeps the parts that start with this text, and drops it."
                                      type: string
                                    query:
                                      description: A query parameter.
                                      type: string
                                    separator:
                                      description: Cuts the value into parts.
                                      minLength: 1
                                      type: string
                                  type: object
                                timeFormat:
                                  description: How hermes send writes the time. The default is Seconds.
                                  enum:
                                  - Iso
                                  - Milliseconds
                                  - Seconds
                                  type: string
                                value:
                                  description: "Where the signature is. Of several parts, one must match."
                                  properties:
                                    field:
                                      description: "A path in the body, such as items.0.signature."
                                      type: string
                                    header:
                                      description: A header.
                                      pattern: "^[A-Za-z0-9_-]+$"
                                      type: string
                                    part:
                                      description: "Keeps only this part, counted from 0."
                                      maximum: 15.0
                                      minimum: 0.0
                                      type: integer
                                    prefix:
                                      description: "Keeps the parts that start with this text, and drops it."
                                      type: string
                                    query:
                                      description: A query parameter.
                                      type: string
                                    separator:
                                      description: Cuts the value into parts.
                                      minLength: 1
                                      type: string
                                  type: object
                              required:
                              - algorithm
                              - value
                              type: object
                            maxItems: 8
                            minItems: 1
                            type: array
                          tolerance:
                            description: "How far a signed time may be from now, unless verify.tolerance is changed."
                            pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                            type: string
                          type:
                            description: "Templates for the event's type, chosen like id."
                            items:
                              type: string
                            maxItems: 16
                            type: array
                        required:
                        - signatures
                        type: object
                      decryptionKeyRefs:
                        description: "The keys that decrypt bodies, of which any one may fit."
                        items:
                          properties:
                            key:
                              description: The key within the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                            name:
                              description: The Secret's name.
                              maxLength: 253
                              minLength: 1
                              type: string
                          required:
                          - key
                          - name
                          type: object
                        maxItems: 16
                        type: array
                      handshakeTokenRefs:
                        description: "The tokens that a provider's handshake may show, such as Meta's verify token."
                        items:
                          properties:
                            key:
                              description: The key within the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                            name:
                              description: The Secret's name.
                              maxLength: 253
                              minLength: 1
                              type: string
                          required:
                          - key
                          - name
                          type: object
                        maxItems: 16
                        type: array
                      hmac:
                        description: "The layout of the signature, for type Hmac."
                        properties:
                          algorithm:
                            default: SHA256
                            description: The hash function.
                            enum:
                            - SHA1
                            - SHA256
                            - SHA512
                            type: string
                          encoding:
                            default: Hex
                            description: How the signature is written.
                            enum:
                            - Base64
                            - Hex
                            type: string
                          header:
                            description: The header that holds the signature.
                            pattern: "^[A-Za-z0-9_-]+$"
                            type: string
                          prefix:
                            description: "Text that comes before the signature, such as sha256=."
                            type: string
                          timestampHeader:
                            description: "A header with Unix seconds or milliseconds. When set, the signed text is the timestamp, timestampSeparator and the body."
                            pattern: "^[A-Za-z0-9_-]+$"
                            type: string
                          timestampSeparator:
                            default: .
                            description: What stands between the timestamp and the body in the signed text.
                            type: string
                          tolerance:
                            description: "How far the timestamp may be from now. The default is verify.tolerance, 5m."
                            pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                            type: string
                        required:
                        - header
                        type: object
                        x-kubernetes-validations:
                        - message: tolerance and timestampSeparator need timestampHeader
                          rule: has(self.timestampHeader) || (!has(self.tolerance) && self.timestampSeparator == '.')
                      params:
                        additionalProperties:
                          type: string
                        description: "Plain values that a provider asks for, such as PayPal's webhookId."
                        type: object
                      publicUrl:
                        description: "The URL that the sender calls, for providers that sign it. The default is made from the request."
                        pattern: "^https?://[^/?#]+.*$"
                        type: string
                      secretRefs:
                        description: "The keys, of which any one may match: list two while rotating. For Basic, each holds user:password."
                        items:
                          properties:
                            key:
                              description: The key within the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                            name:
                              description: The Secret's name.
                              maxLength: 253
                              minLength: 1
                              type: string
                          required:
                          - key
                          - name
                          type: object
                        maxItems: 16
                        type: array
                      tolerance:
                        default: 5m
                        description: "How far a signed timestamp may be from now. At 5m, a provider's own tolerance counts."
                        pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                        type: string
                      type:
                        description: "The scheme. A provider's type also supplies the event's id and type, and answers its handshake."
                        enum:
                        - Adyen
                        - Alertmanager
                        - Alipay
                        - AmazonSns
                        - AzureEventGrid
                        - Basic
                        - Bearer
                        - BigCommerce
                        - Bitbucket
                        - BitbucketServer
                        - Buildkite
                        - Calendly
                        - CircleCI
                        - ClickUp
                        - Custom
                        - DingTalk
                        - Discord
                        - DocuSign
                        - Dropbox
                        - Feishu
                        - GitHub
                        - GitLab
                        - Gitea
                        - Gitee
                        - GoCardless
                        - GooglePubSub
                        - Grafana
                        - Harbor
                        - Hmac
                        - HubSpot
                        - Intercom
                        - Jira
                        - LINE
                        - Linear
                        - Mailgun
                        - Meta
                        - Monday
                        - None
                        - Okta
                        - Paddle
                        - PagerDuty
                        - PayPal
                        - Razorpay
                        - SendGrid
                        - Sentry
                        - Shopify
                        - Slack
                        - Square
                        - StandardWebhooks
                        - Stripe
                        - Telegram
                        - TerraformCloud
                        - Twilio
                        - Typeform
                        - Vercel
                        - WeChatPay
                        - WeCom
                        - WooCommerce
                        - Xero
                        - Zendesk
                        - Zoom
                        type: string
                    required:
                    - type
                    type: object
                    x-kubernetes-validations:
                    - message: "list at least one key in secretRefs, or none for type None; a provider whose keys are fetched needs params instead"
                      rule: "has(self.secretRefs) && size(self.secretRefs) > 0 ? self.type != 'None' : self.type in ['None', 'Custom'] || has(self.params)"
                    - message: "set custom for type Custom, and for no other type"
                      rule: (self.type == 'Custom') == has(self.custom)
                    - message: "set hmac for type Hmac, and for no other type"
                      rule: (self.type == 'Hmac') == has(self.hmac)
                    - message: set bearer only for type Bearer
                      rule: self.type == 'Bearer' || !has(self.bearer)
                required:
                - verify
                type: object
            type: object
            x-kubernetes-validations:
            - message: "set exactly one of webhook, timer, file, kafka, rocketmq, redis, sqs, nats, amqp, mqtt or kubernetes"
              rule: "[has(self.webhook), has(self.timer), has(self.file), has(self.kafka), has(self.rocketmq), has(self.redis), has(self.sqs), has(self.nats), has(self.amqp), has(self.mqtt), has(self.kubernetes)].exists_one(x, x)"
            description: What you declare.
          status:
            properties:
              backlog:
                description: Deliveries that have not finished. Refreshed at most every 30 seconds.
                type: integer
              conditions:
                description: "Accepted, ResolvedRefs, Programmed, Ready and Degraded."
                items:
                  properties:
                    lastTransitionTime:
                      type: string
                    message:
                      type: string
                    observedGeneration:
                      type: integer
                    reason:
                      type: string
                    status:
                      type: string
                    type:
                      type: string
                  type: object
                type: array
              deadLetters:
                description: Deliveries that were given up and wait for a person. Refreshed at most every 30 seconds.
                type: integer
              keysLastMatched:
                additionalProperties:
                  type: string
                description: "When each signing key, as secret/key, last verified a request."
                type: object
              observedGeneration:
                description: The generation that this status describes.
                type: integer
              servingGeneration:
                description: The generation in force. It stays behind while the latest edit is invalid.
                type: integer
              summary:
                description: "A collector's path or source, a route's executors, or an executor's target."
                type: string
              trouble:
                description: "The reason of the Degraded condition, while that is true."
                type: string
            type: object
            description: What the operator has observed.
            default:
              observedGeneration: -1
        type: object
        required:
        - spec
    served: true
    storage: true
    subresources:
      status: {}
