# Generated from the classes in crds by: ./mvnw -pl crds test -Dregenerate
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hermesroutes.hermes.io
spec:
  group: hermes.io
  names:
    kind: HermesRoute
    categories:
    - hermes
    plural: hermesroutes
    singular: hermesroute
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
    - name: Executors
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
        description: Matches events and names the actions to run on them.
        properties:
          spec:
            properties:
              actionOrder:
                default: Sequential
                description: "Sequential makes each action wait for the one before, and lets it read steps.<name>.output."
                enum:
                - Parallel
                - Sequential
                type: string
              actions:
                description: What to do with a matching event.
                items:
                  properties:
                    body:
                      description: "What to send: json or text, not both. The default is the event's own bytes."
                      properties:
                        json:
                          description: "JSON whose strings are templates. A string that is exactly one ${...} keeps the JSON type of its value. A field that is null is left out; ${null} sends a null."
                          x-kubernetes-preserve-unknown-fields: true
                        text:
                          description: A template for text.
                          type: string
                      type: object
                      minProperties: 1
                      maxProperties: 1
                    confirm:
                      description: Must be true to use an executor that is marked dangerous.
                      type: boolean
                    continueOnFailure:
                      description: Lets the next action run even when this one is dead.
                      type: boolean
                    delay:
                      description: How long to wait before the first attempt.
                      pattern: "^([0-9]{1,5})(ms|s|m|h|d)$"
                      type: string
                    executorRef:
                      description: The HermesExecutor to call.
                      properties:
                        name:
                          description: The resource's name.
                          maxLength: 253
                          minLength: 1
                          type: string
                      required:
                      - name
                      type: object
                    expireAfter:
                      description: How long after the event arrived the action is no longer worth trying.
                      pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                      type: string
                    fallback:
                      description: Where to deliver when retries are used up or the circuit is open.
                      properties:
                        executorRef:
                          description: The HermesExecutor to call instead.
                          properties:
                            name:
                              description: The resource's name.
                              maxLength: 253
                              minLength: 1
                              type: string
                          required:
                          - name
                          type: object
                        params:
                          additionalProperties:
                            type: string
                          description: Templates for the parameters that the kind of executor names.
                          type: object
                      required:
                      - executorRef
                      type: object
                    name:
                      description: Names the action in history and in steps.<name>. Progress is kept by this name.
                      maxLength: 63
                      pattern: "^[A-Za-z0-9][A-Za-z0-9_-]*$"
                      type: string
                    notBefore:
                      description: "A template for the earliest time of the first attempt, as in 2027-03-01T09:00:00+01:00. If it is empty, the action does not wait."
                      minLength: 1
                      type: string
                    params:
                      additionalProperties:
                        type: string
                      description: Templates for the parameters that the kind of executor names.
                      type: object
                    retry:
                      description: "Replaces the executor's retry settings, field by field."
                      properties:
                        delays:
                          description: The waits before each retry. The last one repeats.
                          items:
                            pattern: "^([0-9]{1,5})(ms|s|m|h|d)$"
                            type: string
                          maxItems: 64
                          minItems: 1
                          type: array
                        maxRetries:
                          description: How many retries there are.
                          maximum: 1000000.0
                          minimum: 0.0
                          type: integer
                      type: object
                    timeout:
                      description: Replaces the executor's timeout.
                      pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                      type: string
                    when:
                      description: CEL; the action is skipped unless it gives true.
                      type: string
                  required:
                  - executorRef
                  - name
                  type: object
                maxItems: 32
                minItems: 1
                type: array
                x-kubernetes-validations:
                - message: give each action a name of its own
                  rule: "self.all(a, self.exists_one(b, a.name == b.name))"
              after:
                description: "Routes of this namespace that must have succeeded for an event before this one starts, where they match it too."
                items:
                  pattern: "^[a-z0-9][a-z0-9.-]{0,252}$"
                  type: string
                maxItems: 8
                type: array
              cancelOn:
                description: Lets an event with the same key cancel what this route has not finished.
                properties:
                  collectors:
                    description: "The collectors of the cancelling events, written as in match. The default is match.collectors."
                    items:
                      type: string
                    type: array
                  eventTypes:
                    description: "The types that cancel: exact, a prefix such as order.*, or *. With the route's own types, a newer event supersedes older ones."
                    items:
                      type: string
                    maxItems: 64
                    minItems: 1
                    type: array
                  key:
                    description: A template for the key of this route's events. One whose key is empty is never cancelled.
                    minLength: 1
                    type: string
                  lookBack:
                    default: 10m
                    description: "How much earlier an event of another type may have come, and still cancel."
                    pattern: "^([0-9]{1,5})(ms|s|m|h|d)$"
                    type: string
                  otherKey:
                    description: A template for the key of the cancelling event. The default is key.
                    minLength: 1
                    type: string
                required:
                - eventTypes
                - key
                type: object
              exclusiveGroup:
                description: "Of a group's matching routes only one fires: the exact type, then the longest prefix, then *. Ties go by priority, then name."
                type: string
              gather:
                description: "Holds events that share a key, and runs the actions once for the group. Templates read its members as events."
                properties:
                  all:
                    description: Closes a group that has an event of each of these exact types.
                    items:
                      type: string
                    maxItems: 32
                    type: array
                  atMost:
                    description: Closes a group this long after its first member joined.
                    pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                    type: string
                  key:
                    description: "A template for the key that a group's events share. Without it, the route has one open group."
                    minLength: 1
                    type: string
                  maxSize:
                    default: 1000
                    description: Closes a group that has this many members. A group also closes at 4 MiB of bodies.
                    maximum: 10000.0
                    minimum: 1.0
                    type: integer
                  onTimeout:
                    description: "What becomes of a group that reaches atMost, or closes without all its types. The default is Dead with all, and else Run."
                    enum:
                    - Cancel
                    - Dead
                    - Run
                    type: string
                  quiet:
                    description: Closes a group that has had no new member for this long.
                    pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                    type: string
                required:
                - atMost
                type: object
              match:
                default: {}
                description: Which events fire this route. All its parts must hold.
                properties:
                  allOf:
                    description: Conditions that must all hold.
                    items:
                      properties:
                        field:
                          description: "A JSONPath, such as $.payload.amount. With [*], any element may satisfy the condition. A missing field makes it false."
                          minLength: 1
                          type: string
                        op:
                          description: The comparison. regex is RE2.
                          enum:
                          - contains
                          - eq
                          - exists
                          - gt
                          - gte
                          - in
                          - lt
                          - lte
                          - ne
                          - prefix
                          - regex
                          - suffix
                          type: string
                        value:
                          anyOf:
                          - type: integer
                          - type: string
                          description: "An integer or a string, compared in the field's own type. Quote decimals, true and false."
                          x-kubernetes-int-or-string: true
                        values:
                          description: "The values for op: in."
                          items:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          type: array
                      required:
                      - field
                      - op
                      type: object
                      x-kubernetes-validations:
                      - message: "set values for op in, and for no other op"
                        rule: (self.op == 'in') == (has(self.values) && size(self.values) > 0)
                      - message: set value for every op but in and exists
                        rule: has(self.value) != (self.op == 'in' || self.op == 'exists')
                    maxItems: 64
                    type: array
                  anyOf:
                    description: Conditions of which at least one must hold.
                    items:
                      properties:
                        field:
                          description: "A JSONPath, such as $.payload.amount. With [*], any element may satisfy the condition. A missing field makes it false."
                          minLength: 1
                          type: string
                        op:
                          description: The comparison. regex is RE2.
                          enum:
                          - contains
                          - eq
                          - exists
                          - gt
                          - gte
                          - in
                          - lt
                          - lte
                          - ne
                          - prefix
                          - regex
                          - suffix
                          type: string
                        value:
                          anyOf:
                          - type: integer
                          - type: string
                          description: "An integer or a string, compared in the field's own type. Quote decimals, true and false."
                          x-kubernetes-int-or-string: true
                        values:
                          description: "The values for op: in."
                          items:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          type: array
                      required:
                      - field
                      - op
                      type: object
                      x-kubernetes-validations:
                      - message: "set values for op in, and for no other op"
                        rule: (self.op == 'in') == (has(self.values) && size(self.values) > 0)
                      - message: set value for every op but in and exists
                        rule: has(self.value) != (self.op == 'in' || self.op == 'exists')
                    maxItems: 64
                    type: array
                  collectors:
                    description: "The collector is any of these: exact, a prefix such as order.*, or *. One that another namespace shares is NAMESPACE/NAME."
                    items:
                      type: string
                    type: array
                  eventTypes:
                    description: "The type is any of these: exact, a prefix such as order.*, or *."
                    items:
                      type: string
                    type: array
                  expression:
                    description: CEL that must give true.
                    type: string
                  noneOf:
                    description: Conditions of which none may hold.
                    items:
                      properties:
                        field:
                          description: "A JSONPath, such as $.payload.amount. With [*], any element may satisfy the condition. A missing field makes it false."
                          minLength: 1
                          type: string
                        op:
                          description: The comparison. regex is RE2.
                          enum:
                          - contains
                          - eq
                          - exists
                          - gt
                          - gte
                          - in
                          - lt
                          - lte
                          - ne
                          - prefix
                          - regex
                          - suffix
                          type: string
                        value:
                          anyOf:
                          - type: integer
                          - type: string
                          description: "An integer or a string, compared in the field's own type. Quote decimals, true and false."
                          x-kubernetes-int-or-string: true
                        values:
                          description: "The values for op: in."
                          items:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                          type: array
                      required:
                      - field
                      - op
                      type: object
                      x-kubernetes-validations:
                      - message: "set values for op in, and for no other op"
                        rule: (self.op == 'in') == (has(self.values) && size(self.values) > 0)
                      - message: set value for every op but in and exists
                        rule: has(self.value) != (self.op == 'in' || self.op == 'exists')
                    maxItems: 64
                    type: array
                  sources:
                    description: "The source is any of these: exact, a prefix such as order.*, or *."
                    items:
                      type: string
                    type: array
                type: object
              ordering:
                description: "Delivers events that share a key one at a time, in the order they were acknowledged."
                properties:
                  group:
                    description: Routes that share a group share their keys. The default is the route's name.
                    type: string
                  key:
                    description: A template for the key. An event whose key is empty is unordered.
                    minLength: 1
                    type: string
                  onDead:
                    default: Block
                    description: Whether a dead letter holds up later events with its key.
                    enum:
                    - Block
                    - Continue
                    type: string
                required:
                - key
                type: object
              priority:
                description: Added to the event's priority; higher starts first.
                maximum: 1000000.0
                minimum: -1000000.0
                type: integer
              respondAfter:
                default: Stored
                description: "Delivered holds the sender's answer until the actions end, die or respondWithin passes."
                enum:
                - Delivered
                - Stored
                type: string
              respondWithin:
                default: 10s
                description: "How long respondAfter: Delivered waits before it answers 202."
                pattern: "^([1-9][0-9]{0,4})(ms|s|m|h|d)$"
                type: string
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
              suspend:
                description: Keeps deliveries waiting instead of sending them.
                type: boolean
            required:
            - actions
            type: object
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
