# Generated from the classes in crds by: ./mvnw -pl crds test -Dregenerate
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hermesexecutors.hermes.io
spec:
  group: hermes.io
  names:
    kind: HermesExecutor
    categories:
    - hermes
    plural: hermesexecutors
    singular: hermesexecutor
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
    - name: Suspended
      type: boolean
      jsonPath: .spec.suspend
    - name: Target
      type: string
      jsonPath: .status.summary
    - name: Backlog
      type: integer
      jsonPath: .status.backlog
    - name: Dead
      type: integer
      jsonPath: .status.deadLetters
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: A target that actions deliver to.
        properties:
          spec:
            properties:
              amqp:
                description: "Publishes to a RabbitMQ exchange, with confirms."
                properties:
                  exchange:
                    description: "A template for the exchange, unless an action gives params.exchange. Without one, the routing key names a queue."
                    type: string
                  headers:
                    additionalProperties:
                      type: string
                    description: Templates for headers to add.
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
                  routingKey:
                    description: "A template for the routing key, unless an action gives params.routingKey."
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
                required:
                - url
                type: object
                x-kubernetes-validations:
                - message: tls needs a url that starts with amqps://
                  rule: '!has(self.tls) || self.url.startsWith(''amqps://'')'
                - message: set username and passwordSecretRef together
                  rule: has(self.username) == has(self.passwordSecretRef)
              batch:
                description: Sends several deliveries in one call. Brokers batch without it.
                properties:
                  maxSize:
                    default: 200
                    description: The most deliveries in one call.
                    maximum: 10000.0
                    minimum: 1.0
                    type: integer
                  maxWait:
                    default: 10ms
                    description: How long the first delivery waits for others.
                    pattern: "^([0-9]{1,5})(ms|s|m|h|d)$"
                    type: string
                type: object
              circuitBreaker:
                default: {}
                description: "Holds deliveries, without using up their retries, while the target is down."
                properties:
                  consecutiveFailures:
                    default: 3
                    description: It also opens when the target cannot be reached this many times in a row.
                    maximum: 1000000.0
                    minimum: 1.0
                    type: integer
                  enabled:
                    default: true
                    description: Whether the circuit can open.
                    type: boolean
                  failureRatePercent:
                    default: 80
                    description: The share of recent attempts that must fail for it to open.
                    maximum: 100.0
                    minimum: 1.0
                    type: integer
                  maxAge:
                    default: 24h
                    description: How long a delivery waits for the target before it is dead.
                    pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                    type: string
                  probeInterval:
                    default: 30s
                    description: How often one delivery is tried while it is open.
                    pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                    type: string
                type: object
              concurrency:
                default: 20
                description: "How many calls each pod may have under way. With kubernetes.waitFor: Completion, how many objects may be unfinished, across all pods."
                maximum: 10000.0
                minimum: 1.0
                type: integer
              dangerous:
                description: "Makes every action that uses this executor say confirm: true."
                type: boolean
              dingtalk:
                description: Posts to a DingTalk robot.
                properties:
                  signingSecretRef:
                    description: "The signing secret, for DingTalk and Feishu."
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
                  templates:
                    additionalProperties:
                      properties:
                        format:
                          default: Text
                          description: The markup of the text. Markdown is for chat and Html for mail.
                          enum:
                          - Html
                          - Markdown
                          - Text
                          type: string
                        text:
                          description: A template for the text.
                          minLength: 1
                          type: string
                        title:
                          description: "A template for the title, or the subject of a mail."
                          type: string
                      required:
                      - text
                      type: object
                    description: "Messages by name. An action picks one with params.template; without it, the one named default is used. With batch, a template sees `events`."
                    maxProperties: 100
                    type: object
                  urlSecretRef:
                    description: "The webhook URL, which holds a token."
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
                - urlSecretRef
                type: object
                x-kubernetes-validations:
                - message: a chat template's format is Text or Markdown
                  rule: "!has(self.templates) || self.templates.all(name, self.templates[name].format != 'Html')"
              email:
                description: Sends mail over SMTP.
                properties:
                  from:
                    description: "The sender's address, optionally as Name <address>."
                    pattern: "^[^@]+@[^@]+$"
                    type: string
                  heloName:
                    description: The name that Hermes gives itself in EHLO. The default is the domain of from.
                    pattern: "^[-A-Za-z0-9.:\\[\\]]{1,255}$"
                    type: string
                  host:
                    description: The SMTP server.
                    minLength: 1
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
                  port:
                    default: 587
                    description: Its port.
                    maximum: 65535.0
                    minimum: 1.0
                    type: integer
                  security:
                    default: StartTls
                    description: How the connection is encrypted.
                    enum:
                    - None
                    - StartTls
                    - Tls
                    type: string
                  templates:
                    additionalProperties:
                      properties:
                        format:
                          default: Text
                          description: The markup of the text. Markdown is for chat and Html for mail.
                          enum:
                          - Html
                          - Markdown
                          - Text
                          type: string
                        text:
                          description: A template for the text.
                          minLength: 1
                          type: string
                        title:
                          description: "A template for the title, or the subject of a mail."
                          type: string
                      required:
                      - text
                      type: object
                    description: "Messages by name. An action picks one with params.template; without it, the one named default is used. With batch, a template sees `events`."
                    maxProperties: 100
                    type: object
                  tls:
                    description: "A custom CA, or a client certificate."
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
                  to:
                    description: "The recipients, unless an action gives params.to."
                    items:
                      pattern: "^[^@]+@[^@]+$"
                      type: string
                    type: array
                  username:
                    description: The user to log in as.
                    type: string
                required:
                - from
                - host
                type: object
                x-kubernetes-validations:
                - message: set username and passwordSecretRef together
                  rule: has(self.username) == has(self.passwordSecretRef)
                - message: a mail template's format is Text or Html
                  rule: "!has(self.templates) || self.templates.all(name, self.templates[name].format != 'Markdown')"
                - message: tls needs security StartTls or Tls
                  rule: self.security != 'None' || !has(self.tls)
              emit:
                description: "Stores new events, with this one as their parent. Write emit: {}."
                type: object
              feishu:
                description: Posts to a Feishu or Lark bot.
                properties:
                  signingSecretRef:
                    description: "The signing secret, for DingTalk and Feishu."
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
                  templates:
                    additionalProperties:
                      properties:
                        format:
                          default: Text
                          description: The markup of the text. Markdown is for chat and Html for mail.
                          enum:
                          - Html
                          - Markdown
                          - Text
                          type: string
                        text:
                          description: A template for the text.
                          minLength: 1
                          type: string
                        title:
                          description: "A template for the title, or the subject of a mail."
                          type: string
                      required:
                      - text
                      type: object
                    description: "Messages by name. An action picks one with params.template; without it, the one named default is used. With batch, a template sees `events`."
                    maxProperties: 100
                    type: object
                  urlSecretRef:
                    description: "The webhook URL, which holds a token."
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
                - urlSecretRef
                type: object
                x-kubernetes-validations:
                - message: a chat template's format is Text or Markdown
                  rule: "!has(self.templates) || self.templates.all(name, self.templates[name].format != 'Html')"
              file:
                description: "Appends one JSON line to a file, and syncs it."
                properties:
                  path:
                    description: "The file, as the pod sees it."
                    minLength: 1
                    type: string
                required:
                - path
                type: object
              http:
                description: Sends an HTTP request.
                properties:
                  auth:
                    description: How Hermes proves who it is.
                    properties:
                      basic:
                        description: A user and a password.
                        properties:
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
                          username:
                            description: The user.
                            minLength: 1
                            type: string
                        required:
                        - passwordSecretRef
                        - username
                        type: object
                      bearer:
                        description: A fixed token.
                        properties:
                          tokenSecretRef:
                            description: The token.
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
                        - tokenSecretRef
                        type: object
                      oauth2:
                        description: A token fetched with OAuth2 client credentials.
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
                    type: object
                    x-kubernetes-validations:
                    - message: "set exactly one of basic, bearer or oauth2"
                      rule: "[has(self.basic), has(self.bearer), has(self.oauth2)].exists_one(x, x)"
                  cloudEvents:
                    description: Sends each event as a CloudEvent in this mode.
                    enum:
                    - Binary
                    - Structured
                    type: string
                  finalStatuses:
                    default:
                    - 400
                    - 405
                    - 410
                    - 413
                    - 415
                    - 422
                    description: The statuses that are not retried.
                    items:
                      maximum: 599.0
                      minimum: 100.0
                      type: integer
                    type: array
                  headers:
                    description: Headers to add.
                    items:
                      properties:
                        name:
                          description: The header's name.
                          pattern: "^[A-Za-z0-9_-]+$"
                          type: string
                        secretRef:
                          description: "Its value, when that is secret."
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
                        value:
                          description: A template for its value.
                          type: string
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: set exactly one of value or secretRef
                        rule: "[has(self.value), has(self.secretRef)].exists_one(x, x)"
                    maxItems: 64
                    type: array
                  method:
                    default: POST
                    description: The request method.
                    enum:
                    - DELETE
                    - GET
                    - PATCH
                    - POST
                    - PUT
                    type: string
                  signing:
                    description: Signs each request as Standard Webhooks describes.
                    properties:
                      secretRefs:
                        description: "The keys, as whsec_ and base64. Each adds a signature: list two while rotating."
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
                        minItems: 1
                        type: array
                    required:
                    - secretRefs
                    type: object
                  succeededWhen:
                    description: "CEL over `response` (`status`, `headers`, `body`) that must hold for success. If it reads the status, it can accept any that successStatuses does not rule out."
                    type: string
                  successStatuses:
                    description: The statuses that mean success. The default is every 2xx.
                    items:
                      maximum: 599.0
                      minimum: 100.0
                      type: integer
                    type: array
                  tls:
                    description: "A custom CA, or a client certificate."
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
                    description: The URL. Its path and query are a template; its scheme and host cannot come from an event.
                    type: string
                  urlSecretRef:
                    description: "The URL, when it holds a token."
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
                - message: set exactly one of url or urlSecretRef
                  rule: "[has(self.url), has(self.urlSecretRef)].exists_one(x, x)"
                - message: "a GET has no body, so it cannot carry a CloudEvent"
                  rule: self.method != 'GET' || !has(self.cloudEvents)
              kafka:
                description: Produces to Kafka.
                properties:
                  bootstrapServers:
                    description: "Brokers to start from, as host:port."
                    items:
                      type: string
                    minItems: 1
                    type: array
                  cloudEvents:
                    description: Sends each event as a CloudEvent in this mode.
                    enum:
                    - Binary
                    - Structured
                    type: string
                  headers:
                    additionalProperties:
                      type: string
                    description: Templates for headers to add.
                    type: object
                  key:
                    description: A template for the record's key. The default is the event's key.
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
                  topic:
                    description: "A template for the topic, unless an action gives params.topic."
                    type: string
                required:
                - bootstrapServers
                type: object
              kubernetes:
                description: "Creates, applies, patches or deletes a Kubernetes object, and can wait for its end."
                properties:
                  failedWhen:
                    description: CEL over object that says it has failed.
                    type: string
                  operation:
                    default: Create
                    description: "What is done with the object. Apply is a server-side apply, and Patch a JSON merge patch."
                    enum:
                    - Apply
                    - Create
                    - Delete
                    - Patch
                    type: string
                  serviceAccountName:
                    description: "The ServiceAccount, in this namespace, whose rights are used. Its owner must consent."
                    pattern: "^[a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?$"
                    type: string
                  succeededWhen:
                    description: "CEL over object that says it has succeeded. Job, Pod, Workflow, PipelineRun and TaskRun need none."
                    type: string
                  waitFor:
                    default: Accepted
                    description: "Whether an attempt ends when the API server has accepted the object, or when the object has ended."
                    enum:
                    - Accepted
                    - Completion
                    type: string
                required:
                - serviceAccountName
                type: object
                x-kubernetes-validations:
                - message: "succeededWhen and failedWhen need waitFor: Completion"
                  rule: self.waitFor == 'Completion' || (!has(self.succeededWhen) && !has(self.failedWhen))
                - message: a Delete is complete when its object is gone; remove succeededWhen and failedWhen
                  rule: self.operation != 'Delete' || (!has(self.succeededWhen) && !has(self.failedWhen))
              log:
                description: "Writes one JSON line to the log. Write log: {}."
                type: object
              mqtt:
                description: "Publishes to an MQTT topic, with QoS 1."
                properties:
                  headers:
                    additionalProperties:
                      type: string
                    description: Templates for user properties to add.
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
                  protocol:
                    default: Mqtt5
                    description: "The version of MQTT to speak: Mqtt5, or Mqtt311 for a server that knows only 3.1.1."
                    enum:
                    - Mqtt311
                    - Mqtt5
                    type: string
                  retain:
                    default: false
                    description: Has the server keep each topic's last message for later subscribers.
                    type: boolean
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
                  topic:
                    description: "A template for the topic, unless an action gives params.topic."
                    type: string
                  url:
                    description: "The server, as mqtt://host:port, or mqtts:// for TLS. The password goes in passwordSecretRef."
                    pattern: "^mqtts?://([^@/?#: ]+|\\[[0-9a-fA-F:.]+\\])(:[0-9]{1,5})?$"
                    type: string
                  username:
                    description: The user to log in as.
                    type: string
                required:
                - url
                type: object
                x-kubernetes-validations:
                - message: tls needs a url that starts with mqtts://
                  rule: '!has(self.tls) || self.url.startsWith(''mqtts://'')'
                - message: passwordSecretRef needs username
                  rule: '!has(self.passwordSecretRef) || has(self.username)'
                - message: "MQTT 3.1.1 has no headers; remove them, or use protocol Mqtt5"
                  rule: '!has(self.headers) || !has(self.protocol) || self.protocol == ''Mqtt5'''
              nats:
                description: Publishes to NATS JetStream.
                properties:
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
                  headers:
                    additionalProperties:
                      type: string
                    description: Templates for headers to add.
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
                  subject:
                    description: "A template for the subject, unless an action gives params.subject."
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
                type: object
                x-kubernetes-validations:
                - message: set username and passwordSecretRef together
                  rule: has(self.username) == has(self.passwordSecretRef)
                - message: "set at most one of passwordSecretRef, tokenSecretRef or credentialsSecretRef"
                  rule: "[has(self.passwordSecretRef), has(self.tokenSecretRef), has(self.credentialsSecretRef)].filter(x, x).size() <= 1"
              plugin:
                description: Calls an executor from the plugins folder.
                properties:
                  config:
                    additionalProperties:
                      type: string
                    description: Settings that the plugin defines.
                    type: object
                  name:
                    description: The name that the plugin gives itself.
                    minLength: 1
                    type: string
                  secretConfig:
                    additionalProperties:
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
                    description: Settings that take their values from Secrets.
                    type: object
                required:
                - name
                type: object
              queue:
                description: Holds deliveries for consumers that pull from /queues/<name>.
                properties:
                  ackTimeout:
                    default: 60s
                    description: "How long a consumer has to ack, nack or extend."
                    pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                    type: string
                  tokenSecretRefs:
                    description: "Bearer tokens, of which a consumer shows any one."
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
                    minItems: 1
                    type: array
                required:
                - tokenSecretRefs
                type: object
              rateLimit:
                description: "A limit on calls, across all pods."
                properties:
                  limit:
                    description: How many calls may start in each period.
                    maximum: 1.0E8
                    minimum: 1.0
                    type: integer
                  per:
                    default: 1s
                    description: The period.
                    pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                    type: string
                required:
                - limit
                type: object
              redis:
                description: Appends to a Redis list or stream.
                properties:
                  headers:
                    additionalProperties:
                      type: string
                    description: Templates for further fields of a stream entry.
                    type: object
                  list:
                    description: A template for the key of a list to LPUSH to.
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
                    description: A template for the key of a stream to XADD to.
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
                - message: tls needs a url that starts with rediss://
                  rule: '!has(self.tls) || self.url.startsWith(''rediss://'')'
                - message: username needs passwordSecretRef
                  rule: '!has(self.username) || has(self.passwordSecretRef)'
                - message: a list holds bodies alone; use a stream for headers
                  rule: '!has(self.headers) || has(self.stream)'
              retry:
                default: {}
                description: When a failed attempt is repeated.
                properties:
                  delays:
                    default:
                    - 5s
                    - 30s
                    - 5m
                    - 30m
                    description: "The waits before each retry, to which jitter is added. The last one repeats."
                    items:
                      pattern: "^([0-9]{1,5})(ms|s|m|h|d)$"
                      type: string
                    maxItems: 64
                    minItems: 1
                    type: array
                  maxRetries:
                    description: How many retries there are. The default is one per delay.
                    maximum: 1000000.0
                    minimum: 0.0
                    type: integer
                type: object
              rocketmq:
                description: Produces to RocketMQ.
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
                  headers:
                    additionalProperties:
                      type: string
                    description: Templates for headers to add.
                    type: object
                  key:
                    description: A template for the message's key. The default is the event's key.
                    type: string
                  nameServers:
                    description: "Name servers, as host:port."
                    items:
                      type: string
                    minItems: 1
                    type: array
                  tag:
                    description: A template for the message's tag.
                    type: string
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
                    description: "A template for the topic, unless an action gives params.topic."
                    type: string
                required:
                - nameServers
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
              script:
                description: Runs a script in the pod. Needs the runtime's allowScripts.
                properties:
                  interpreter:
                    description: What runs the script.
                    enum:
                    - python3
                    - sh
                    type: string
                  path:
                    description: "The script's file, as the pod sees it."
                    type: string
                  secretEnv:
                    additionalProperties:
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
                    description: Environment variables that take their values from Secrets.
                    type: object
                  source:
                    description: The script's text.
                    type: string
                required:
                - interpreter
                type: object
                x-kubernetes-validations:
                - message: set exactly one of source or path
                  rule: "[has(self.source), has(self.path)].exists_one(x, x)"
              slack:
                description: Posts to a Slack incoming webhook.
                properties:
                  signingSecretRef:
                    description: "The signing secret, for DingTalk and Feishu."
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
                  templates:
                    additionalProperties:
                      properties:
                        format:
                          default: Text
                          description: The markup of the text. Markdown is for chat and Html for mail.
                          enum:
                          - Html
                          - Markdown
                          - Text
                          type: string
                        text:
                          description: A template for the text.
                          minLength: 1
                          type: string
                        title:
                          description: "A template for the title, or the subject of a mail."
                          type: string
                      required:
                      - text
                      type: object
                    description: "Messages by name. An action picks one with params.template; without it, the one named default is used. With batch, a template sees `events`."
                    maxProperties: 100
                    type: object
                  urlSecretRef:
                    description: "The webhook URL, which holds a token."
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
                - urlSecretRef
                type: object
                x-kubernetes-validations:
                - message: a chat template's format is Text or Markdown
                  rule: "!has(self.templates) || self.templates.all(name, self.templates[name].format != 'Html')"
              sql:
                description: "Runs one statement on PostgreSQL, with bound values."
                properties:
                  params:
                    additionalProperties:
                      type: string
                    description: Templates for the statement's params. An action's params replace them by name.
                    type: object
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
                  statement:
                    description: "One statement, with :name for each param. It is not a template."
                    type: string
                  tls:
                    description: "Turns TLS on, and verifies the server. Write tls: {} for the system's authorities."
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
                    description: "The database, as postgresql://host:port/database, without a login or properties. It must not be the runtime's own store."
                    type: string
                  username:
                    description: The role to log in as.
                    type: string
                required:
                - statement
                - url
                - username
                type: object
              sqs:
                description: "Sends to an Amazon SQS queue, standard or FIFO."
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
                  binaryBodies:
                    default: Refuse
                    description: "What becomes of a body that SQS cannot carry: one that is not UTF-8, or has control characters."
                    enum:
                    - Base64
                    - Refuse
                    type: string
                  headers:
                    additionalProperties:
                      type: string
                    description: Templates for message attributes to add.
                    type: object
                  key:
                    description: A template for the message group in a FIFO queue. The default is the event's key.
                    type: string
                  queueUrl:
                    description: The queue's URL.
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
                required:
                - queueUrl
                type: object
              suspend:
                description: Keeps deliveries waiting instead of sending them.
                type: boolean
              timeout:
                default: 10s
                description: How long one attempt may take.
                pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                type: string
              wecom:
                description: Posts to a WeCom robot.
                properties:
                  signingSecretRef:
                    description: "The signing secret, for DingTalk and Feishu."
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
                  templates:
                    additionalProperties:
                      properties:
                        format:
                          default: Text
                          description: The markup of the text. Markdown is for chat and Html for mail.
                          enum:
                          - Html
                          - Markdown
                          - Text
                          type: string
                        text:
                          description: A template for the text.
                          minLength: 1
                          type: string
                        title:
                          description: "A template for the title, or the subject of a mail."
                          type: string
                      required:
                      - text
                      type: object
                    description: "Messages by name. An action picks one with params.template; without it, the one named default is used. With batch, a template sees `events`."
                    maxProperties: 100
                    type: object
                  urlSecretRef:
                    description: "The webhook URL, which holds a token."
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
                - urlSecretRef
                type: object
                x-kubernetes-validations:
                - message: a chat template's format is Text or Markdown
                  rule: "!has(self.templates) || self.templates.all(name, self.templates[name].format != 'Html')"
            type: object
            x-kubernetes-validations:
            - message: "set exactly one of http, script, dingtalk, wecom, feishu, slack, email, kafka, rocketmq, redis, sqs, nats, amqp, mqtt, sql, kubernetes, queue, emit, plugin, log or file"
              rule: "[has(self.http), has(self.script), has(self.dingtalk), has(self.wecom), has(self.feishu), has(self.slack), has(self.email), has(self.kafka), has(self.rocketmq), has(self.redis), has(self.sqs), has(self.nats), has(self.amqp), has(self.mqtt), has(self.sql), has(self.kubernetes), has(self.queue), has(self.emit), has(self.plugin), has(self.log), has(self.file)].exists_one(x, x)"
            - message: "signingSecretRef is not for wecom and slack, which sign nothing"
              rule: (!has(self.wecom) || !has(self.wecom.signingSecretRef)) && (!has(self.slack) || !has(self.slack.signingSecretRef))
            - message: "a GET has no body, so it cannot carry a batch"
              rule: '!has(self.batch) || !has(self.http) || self.http.method != ''GET'''
            - message: each Kubernetes object is sent alone; remove batch
              rule: '!has(self.kubernetes) || !has(self.batch)'
            - message: a queue's consumers choose their own batch size; remove batch
              rule: '!has(self.queue) || !has(self.batch)'
            - message: a queue's consumers choose how much they hold; remove concurrency
              rule: '!has(self.queue) || self.concurrency == 20'
            - message: a queue has no timeout; set queue.ackTimeout
              rule: '!has(self.queue) || self.timeout == ''10s'''
            - message: "a queue has no circuit to open; remove failureRatePercent, consecutiveFailures and probeInterval"
              rule: '!has(self.queue) || (self.circuitBreaker.failureRatePercent == 80 && self.circuitBreaker.consecutiveFailures == 3 && self.circuitBreaker.probeInterval == ''30s'')'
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
