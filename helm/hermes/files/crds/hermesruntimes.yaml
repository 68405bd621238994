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
                      backlog:
                        description: How many of its deliveries may wait before its collectors take no more. Collectors that are shared with it go on.
                        minimum: 1.0
                        type: integer
                      collectors:
                        default: 50
                        description: How many collectors it may have.
                        minimum: 0.0
                        type: integer
                      eventsPerSecond:
                        description: "How many events its collectors take in a second, in each pod. A webhook answers 503 beyond that."
                        minimum: 1.0
                        type: integer
                      executors:
                        default: 100
                        description: How many executors it may have.
                        minimum: 0.0
                        type: integer
                      routes:
                        default: 500
                        description: How many routes it may have.
                        minimum: 0.0
                        type: integer
                      specSize:
                        default: 512Ki
                        description: "How large all its specs may be together, as JSON."
                        pattern: "^[1-9][0-9]{0,5}(Ki|Mi|Gi|Ti|k|M|G|T)?$"
                        type: string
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
