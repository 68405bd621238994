# Generated from the classes in crds by: ./mvnw -pl crds test -Dregenerate
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hermesruntimes.hermes.io
spec:
  group: hermes.io
  names:
    kind: HermesRuntime
    categories:
    - hermes
    plural: hermesruntimes
    singular: hermesruntime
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
    - name: Pods
      type: integer
      jsonPath: .status.readyReplicas
    - name: URL
      type: string
      jsonPath: .status.url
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
        description: "The pods and the store that run collectors, routes and executors."
        properties:
          spec:
            properties:
              admin:
                default: {}
                description: Who may use the admin API and the console.
                properties:
                  oidc:
                    description: Signs people in through an OpenID Connect provider.
                    properties:
                      bindings:
                        description: What each group may do. Someone in none of these groups is refused.
                        items:
                          properties:
                            group:
                              description: "The group, exactly as the token has it."
                              minLength: 1
                              type: string
                            namespaces:
                              description: Where the role holds. Leave it out for the whole runtime.
                              items:
                                type: string
                              maxItems: 1024
                              minItems: 1
                              type: array
                            role:
                              description: "A Viewer reads; an Operator also replays, cancels and erases."
                              enum:
                              - Operator
                              - Viewer
                              type: string
                          required:
                          - group
                          - role
                          type: object
                        maxItems: 1024
                        type: array
                      clientId:
                        description: The client that is registered for Hermes. A token's aud claim must hold it.
                        maxLength: 512
                        minLength: 1
                        type: string
                      clientSecretRef:
                        description: "The client's secret, unless it is a public client."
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
                      groupsClaim:
                        default: groups
                        description: The claim that lists a person's groups. Dots lead into a nested claim.
                        minLength: 1
                        type: string
                      issuer:
                        description: "The provider's URL, exactly as the iss claim of its tokens has it."
                        maxLength: 512
                        minLength: 1
                        type: string
                      nameClaim:
                        default: email
                        description: "The claim that names a person in the audit record. Without it, sub does."
                        minLength: 1
                        type: string
                      scopes:
                        description: "What the console asks for beside openid. The default is those of email, profile and groups that the provider offers."
                        items:
                          type: string
                        maxItems: 32
                        type: array
                    required:
                    - clientId
                    - issuer
                    type: object
                    x-kubernetes-validations:
                    - message: issuer must be an https URL without a query; http is only for localhost and 127.0.0.1
                      rule: "self.issuer.matches('^(https://[-A-Za-z0-9.]+|http://localhost|http://127[.]0[.]0[.]1)(:[0-9]{1,5})?(/[-A-Za-z0-9._~:/]*)?$')"
                  tokens:
                    description: Tokens beside the two generated ones.
                    items:
                      properties:
                        name:
                          description: "Who holds the token, as the audit record shows it."
                          minLength: 1
                          type: string
                        role:
                          description: "A Viewer reads; an Operator also replays, cancels and erases."
                          enum:
                          - Operator
                          - Viewer
                          type: string
                        secretRef:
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
                      - name
                      - role
                      - secretRef
                      type: object
                    maxItems: 64
                    type: array
                type: object
              allowScripts:
                description: "Lets script executors run, with the pod's rights. Needs the chart's gates.allowScripts."
                type: boolean
              database:
                description: Where events are stored. Changing from sqlite to postgres carries them over.
                properties:
                  postgres:
                    description: "A PostgreSQL database, version 15 or newer."
                    properties:
                      caSecretRef:
                        description: "The CA certificates, as PEM, to verify the server against. This Secret needs no label."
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
                      urlSecretRef:
                        description: A postgresql:// URI or a JDBC URL. This Secret needs no label.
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
                  sqlite:
                    description: "A SQLite file on a PersistentVolumeClaim, for one pod."
                    properties:
                      size:
                        default: 1Gi
                        description: The claim's size.
                        pattern: "^[1-9][0-9]{0,5}(Ki|Mi|Gi|Ti|k|M|G|T)?$"
                        type: string
                      storageClassName:
                        description: The claim's storage class. The default is the cluster's.
                        type: string
                    type: object
                  takeOverFrom:
                    description: "Takes the store and its events from this owner, as NAMESPACE/NAME, which is then shut out. Remove it afterwards."
                    type: string
                type: object
                x-kubernetes-validations:
                - message: set exactly one of postgres or sqlite
                  rule: "[has(self.postgres), has(self.sqlite)].exists_one(x, x)"
              image:
                description: Replaces the operator's own image. Needs the chart's gates.image.
                type: string
              kubernetesToken:
                default: Auto
                description: Whether the pods get the token that kubernetes collectors and executors need. Auto withholds it where scripts or plugins could read it.
                enum:
                - Always
                - Auto
                - Never
                type: string
              namespaces:
                description: "The other namespaces whose collectors, routes and executors may name this runtime. The default is none."
                properties:
                  limits:
                    default: {}
                    description: What each attached namespace may use. The runtime's own has no limits.
                    properties:
                      actionsPerSharedEvent:
                        default: 100
                        description: "How many actions its matching routes may have for one event of another namespace. Past that, the event is its dead letter."
                        maximum: 1.0E9
                        minimum: 1.0
                        type: integer
                      backlog:
                        description: How many of its deliveries may wait before its collectors take no more. Collectors that are shared with it go on.
                        maximum: 1.0E9
                        minimum: 1.0
                        type: integer
                      collectors:
                        default: 50
                        description: How many collectors it may have.
                        maximum: 1.0E9
                        minimum: 0.0
                        type: integer
                      eventsPerSecond:
                        description: "How many events its collectors take in a second, in each pod. A webhook answers 503 beyond that."
                        maximum: 1.0E9
                        minimum: 1.0
                        type: integer
                      executors:
                        default: 100
                        description: How many executors it may have.
                        maximum: 1.0E9
                        minimum: 0.0
                        type: integer
                      routes:
                        default: 500
                        description: How many routes it may have.
                        maximum: 1.0E9
                        minimum: 0.0
                        type: integer
                      specSize:
                        default: 512Ki
                        description: "How large all its specs may be together, as JSON."
                        pattern: "^[1-9][0-9]{0,5}(Ki|Mi|Gi|Ti|k|M|G|T)?$"
                        type: string
                      stepsPerSharedEvent:
                        default: 100000
                        description: "How many steps its routes may take to match one event of another namespace. Past that, the event is its dead letter."
                        maximum: 1.0E9
                        minimum: 1.0
                        type: integer
                    type: object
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
              outbound:
                description: "A proxy and further certificate authorities, for calls to targets."
                properties:
                  caBundle:
                    description: "PEM certificates that all targets and brokers are verified against, beside the system's."
                    properties:
                      configMapName:
                        description: The ConfigMap that holds them.
                        maxLength: 253
                        minLength: 1
                        type: string
                      key:
                        default: ca.crt
                        description: The key within it.
                        maxLength: 253
                        minLength: 1
                        type: string
                      secretName:
                        description: The Secret that holds them.
                        maxLength: 253
                        minLength: 1
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: set exactly one of configMapName or secretName
                      rule: has(self.configMapName) != has(self.secretName)
                  proxy:
                    description: The proxy for HTTP and HTTPS calls.
                    properties:
                      noProxy:
                        description: "Domains, addresses and CIDR ranges that are called directly, as .svc and .cluster.local always are."
                        items:
                          type: string
                        type: array
                      url:
                        description: "The proxy, as http://HOST:PORT."
                        pattern: "^http://[-A-Za-z0-9_.:\\[\\]]+/?$"
                        type: string
                      urlSecretRef:
                        description: "The same with a login, as http://USER:PASSWORD@HOST:PORT. A pod reads it when it starts."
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
                      rule: has(self.url) != has(self.urlSecretRef)
                type: object
              podTemplate:
                description: A pod template that is merged over the generated one; the container is named hermes. Needs the chart's gates.podTemplate.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              replicas:
                default: 1
                description: How many pods run.
                maximum: 1000.0
                minimum: 0.0
                type: integer
              resources:
                default:
                  requests:
                    cpu: 250m
                    memory: 512Mi
                  limits:
                    memory: 1Gi
                description: The container's CPU and memory. The JVM sizes its heap from the memory limit.
                properties:
                  limits:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                    description: The most that may be used.
                    type: object
                  requests:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                    description: The amounts reserved.
                    type: object
                type: object
              retention:
                default: 7d
                description: How long finished events are kept. Pending events and dead letters stay.
                pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                type: string
              runAs:
                description: "The pods' user and groups. The default is 10001 for each, and on OpenShift what the cluster assigns. With {} none is set."
                properties:
                  fsGroup:
                    description: The group that is given the volumes.
                    maximum: 2.147483647E9
                    minimum: 0.0
                    type: integer
                  group:
                    description: The primary group id.
                    maximum: 2.147483647E9
                    minimum: 0.0
                    type: integer
                  user:
                    description: The user id.
                    maximum: 2.147483647E9
                    minimum: 1.0
                    type: integer
                type: object
              scheduling:
                description: Where the pods may run.
                properties:
                  affinity:
                    description: "A pod's affinity, as Kubernetes spells it."
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: The labels that a node must have.
                    type: object
                  priorityClassName:
                    description: The pods' PriorityClass.
                    type: string
                  tolerations:
                    description: The taints that the pods tolerate.
                    items:
                      properties:
                        effect:
                          description: The taint's effect. The default is any.
                          enum:
                          - NoExecute
                          - NoSchedule
                          - PreferNoSchedule
                          type: string
                        key:
                          description: "The taint's key. Without one, Exists matches every taint."
                          type: string
                        operator:
                          default: Equal
                          description: Whether the value is compared.
                          enum:
                          - Equal
                          - Exists
                          type: string
                        tolerationSeconds:
                          description: How long a pod stays on a node after a NoExecute taint.
                          maximum: 1.0E9
                          minimum: 0.0
                          type: integer
                        value:
                          description: The taint's value.
                          type: string
                      type: object
                    type: array
                  topologySpreadConstraints:
                    description: "How the runtime's pods are spread. The default is over nodes, where that is possible."
                    items:
                      properties:
                        maxSkew:
                          default: 1
                          description: The largest difference in the count of pods.
                          maximum: 1000000.0
                          minimum: 1.0
                          type: integer
                        topologyKey:
                          description: The node label whose values the pods are spread over.
                          minLength: 1
                          type: string
                        whenUnsatisfiable:
                          default: ScheduleAnyway
                          description: What happens to a pod that would exceed it.
                          enum:
                          - DoNotSchedule
                          - ScheduleAnyway
                          type: string
                      required:
                      - topologyKey
                      type: object
                    type: array
                type: object
              service:
                default: {}
                description: The Service in front of the hooks port.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: "Annotations for the Service, such as those of a load balancer."
                    type: object
                  type:
                    default: ClusterIP
                    description: The Service's type.
                    enum:
                    - ClusterIP
                    - LoadBalancer
                    - NodePort
                    type: string
                type: object
              serviceAccount:
                description: The pods' ServiceAccount.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: "Its annotations, such as those of a cloud identity. A change replaces the pods."
                    type: object
                type: object
              spool:
                description: Where events wait while PostgreSQL is slow or absent.
                properties:
                  claimName:
                    description: A PersistentVolumeClaim of yours. With more than one node it must be ReadWriteMany.
                    minLength: 1
                    type: string
                required:
                - claimName
                type: object
              tls:
                description: "Serves HTTPS in place of HTTP, on both ports."
                properties:
                  secretName:
                    description: A Secret with the keys tls.crt and tls.key. A change to it needs no restart.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - secretName
                type: object
              tracing:
                description: Exports OpenTelemetry spans.
                properties:
                  endpoint:
                    description: "An OTLP receiver that speaks HTTP, such as http://otel-collector:4318."
                    pattern: "^https?://[^@$ ]+$"
                    type: string
                  propagators:
                    description: "The kinds of trace headers that are read and sent, beside W3C's."
                    items:
                      enum:
                      - b3
                      - b3multi
                      type: string
                    type: array
                  samplePercent:
                    default: 100
                    description: How many of the events that come without a trace get one.
                    maximum: 100.0
                    minimum: 0.0
                    type: integer
                required:
                - endpoint
                type: object
              trustedProxies:
                description: The addresses and CIDR ranges of the proxies whose X-Forwarded-For counts for a webhook's allowFrom.
                items:
                  type: string
                maxItems: 1000
                type: array
            required:
            - database
            type: object
            x-kubernetes-validations:
            - message: "only one pod can use sqlite: set replicas to 1, or use postgres"
              rule: '!has(self.database.sqlite) || self.replicas <= 1'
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
              observedGeneration:
                description: The generation that this status describes.
                type: integer
              readyReplicas:
                description: How many pods are ready.
                type: integer
              replicas:
                description: How many pods exist.
                type: integer
              selector:
                description: "The label selector of the pods, for autoscalers."
                type: string
              servingGeneration:
                description: The generation in force. It stays behind while the latest edit is invalid.
                type: integer
              trouble:
                description: "The reason of the Degraded condition, while that is true."
                type: string
              url:
                description: Where the hooks port is served inside the cluster.
                type: string
            type: object
            description: What the operator has observed.
            default:
              observedGeneration: -1
        type: object
        x-kubernetes-validations:
        - message: "a runtime's name is part of its Services' names: use at most 50 characters, and no dot"
          rule: size(self.metadata.name) <= 50 && !self.metadata.name.contains('.')
        required:
        - spec
    served: true
    storage: true
    subresources:
      scale:
        labelSelectorPath: .status.selector
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
      status: {}
