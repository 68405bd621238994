openapi: 3.1.0
info:
  title: Hermes admin API
  version: v1
  description: |
    Finds events, says why they have not arrived, and replays, cancels or erases them. Any pod of a runtime gives the
    same answers. Operations marked `x-role: Operator` need an Operator token; the rest take a Viewer's too.

    A request reads a bounded number of rows. An answer whose `next` is not null is incomplete, even if it is empty:
    ask again with `cursor` set to it.

    In a runtime that teams share, a namespace's token sees and changes only that namespace's part. The header
    `Hermes-Namespace` chooses the namespace for a user who has several, or a role in the whole runtime.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
  - url: /api/v1
security:
  - token: []

paths:
  /whoami:
    get:
      operationId: whoami
      summary: Names the token's holder and role
      responses:
        "200": {description: The holder, content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /stats:
    get:
      operationId: getStats
      summary: Counts the stored events by status
      responses:
        "200": {description: Exact counts, content: {application/json: {schema: {$ref: "#/components/schemas/Stats"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /series:
    get:
      operationId: getSeries
      summary: Gives rates, backlog and latency over time, for all pods
      parameters:
        - {name: window, in: query, schema: {type: string, enum: [15m, 1h, 6h, 24h, 7d], default: 15m}}
      responses:
        "200": {description: The series, content: {application/json: {schema: {$ref: "#/components/schemas/Series"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /map:
    get:
      operationId: getMap
      summary: Lists the collectors, routes and executors in force, and how each fares
      responses:
        "200": {description: The map, content: {application/json: {schema: {$ref: "#/components/schemas/Map"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /health:
    get:
      operationId: getHealth
      summary: Says what is wrong, where, since when, and what to do
      description: It answers 200 also while the store is down.
      responses:
        "200": {description: The judgement, content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /refusals:
    get:
      operationId: getRefusals
      summary: Counts the webhook requests that all pods have turned away, by collector and reason
      responses:
        "200": {description: The latest first, content: {application/json: {schema: {$ref: "#/components/schemas/Refusals"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /report:
    get:
      operationId: getReport
      summary: Says what this one pod has loaded, for the operator
      parameters:
        - {name: unless, in: query, schema: {type: integer, format: int64}, description: "While the pod runs this revision, it lists no resources."}
      responses:
        "200": {description: The report, content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /events:
    get:
      operationId: searchEvents
      summary: Lists the events that match a filter
      parameters:
        - $ref: "#/components/parameters/Filter"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Limit"
        - {name: order, in: query, schema: {type: string, enum: [newest, oldest], default: newest}}
      responses:
        "200": {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/EventPage"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /events/{ref}:
    get:
      operationId: traceEvent
      summary: Tells where an event came from, where it is, and why
      parameters:
        - $ref: "#/components/parameters/Ref"
      responses:
        "200": {description: The event, content: {application/json: {schema: {$ref: "#/components/schemas/Trace"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /events/{ref}/body:
    get:
      operationId: getBody
      summary: Gives the whole body, byte for byte unless something in it is redacted
      parameters:
        - $ref: "#/components/parameters/Ref"
      responses:
        "200": {description: The bytes, content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /events/{ref}/today:
    get:
      operationId: compareWithToday
      summary: Says what the rules in force would do with the event, and where its record differs
      parameters:
        - $ref: "#/components/parameters/Ref"
        - $ref: "#/components/parameters/Limit"
        - {name: offset, in: query, description: How many routes to pass over, schema: {type: integer, default: 0}}
      responses:
        "200": {description: Nearest routes first, content: {application/json: {schema: {$ref: "#/components/schemas/Today"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /events/{ref}/reveal:
    post:
      operationId: revealEvent
      summary: Gives one event's story with nothing redacted, and records who asked
      x-role: Operator
      parameters:
        - $ref: "#/components/parameters/Ref"
      responses:
        "200": {description: The story, content: {application/json: {schema: {$ref: "#/components/schemas/Trace"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /events/{ref}/repeats/{repeat}/body:
    get:
      operationId: getRepeatBody
      summary: Gives a repeat's whole body, byte for byte unless something in it is redacted
      parameters:
        - $ref: "#/components/parameters/Ref"
        - $ref: "#/components/parameters/Repeat"
      responses:
        "200": {description: The bytes, content: {application/octet-stream: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /events/{ref}/repeats/{repeat}/send:
    post:
      operationId: sendRepeat
      summary: Makes a repeat an event of its own, routed by the rules in force, and records who asked
      description: A repeat is sent once. A second call gets 409.
      x-role: Operator
      parameters:
        - $ref: "#/components/parameters/Ref"
        - $ref: "#/components/parameters/Repeat"
      responses:
        "200": {description: The new event, content: {application/json: {schema: {$ref: "#/components/schemas/SentRepeat"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /groups:
    get:
      operationId: groupEvents
      summary: Counts the events that match a filter, in groups
      description: Add up the pages' counts. By cause or reason it counts deliveries, the dead ones unless a status is given.
      parameters:
        - {name: by, in: query, schema: {type: string, enum: [status, collector, type, route, executor, reason, cause], default: status}}
        - $ref: "#/components/parameters/Filter"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: Largest first, content: {application/json: {schema: {$ref: "#/components/schemas/GroupPage"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /explain:
    post:
      operationId: explainEvent
      summary: Judges a stored event by each route in force, clause by clause
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [event]
              properties:
                event: {type: string, description: "A ref, or an id that only one event has"}
                limit: {type: integer, default: 50, description: The most routes to report. Those that fire are all reported.}
      responses:
        "200": {description: Nearest routes first, content: {application/json: {schema: {$ref: "#/components/schemas/Explanation"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /collectors/{name}:
    get:
      operationId: getCollector
      summary: Gives the collector's YAML in force
      parameters:
        - $ref: "#/components/parameters/Name"
      responses:
        "200": {description: The collector, content: {application/json: {schema: {$ref: "#/components/schemas/Resource"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /collectors/{name}/series:
    get:
      operationId: getCollectorSeries
      summary: "Gives the collector's figures over time: received and refused"
      parameters:
        - $ref: "#/components/parameters/Name"
        - $ref: "#/components/parameters/ResourceWindow"
      responses:
        "200": {description: The series, content: {application/json: {schema: {$ref: "#/components/schemas/Series"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /collectors/{name}/explain:
    post:
      operationId: tryCollector
      summary: Explains a sample by every route. Nothing is stored or sent.
      parameters:
        - $ref: "#/components/parameters/Name"
      requestBody: {$ref: "#/components/requestBodies/Sample"}
      responses:
        "200": {description: Its events, content: {application/json: {schema: {$ref: "#/components/schemas/Tried"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /routes/{name}:
    get:
      operationId: getRoute
      summary: Gives the route's YAML in force
      parameters:
        - $ref: "#/components/parameters/Name"
      responses:
        "200": {description: The route, content: {application/json: {schema: {$ref: "#/components/schemas/Resource"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /routes/{name}/series:
    get:
      operationId: getRouteSeries
      summary: "Gives the route's figures over time: the events that it took as received, and the sum of its executors' series"
      parameters:
        - $ref: "#/components/parameters/Name"
        - $ref: "#/components/parameters/ResourceWindow"
      responses:
        "200": {description: The series, content: {application/json: {schema: {$ref: "#/components/schemas/Series"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /routes/{name}/explain:
    post:
      operationId: tryRoute
      summary: Explains a sample by this route. Nothing is stored or sent.
      parameters:
        - $ref: "#/components/parameters/Name"
      requestBody: {$ref: "#/components/requestBodies/Sample"}
      responses:
        "200": {description: Its events, content: {application/json: {schema: {$ref: "#/components/schemas/Tried"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /executors/{name}:
    get:
      operationId: getExecutor
      summary: Gives the executor's YAML in force
      parameters:
        - $ref: "#/components/parameters/Name"
      responses:
        "200": {description: The executor, content: {application/json: {schema: {$ref: "#/components/schemas/Resource"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /executors/{name}/series:
    get:
      operationId: getExecutorSeries
      summary: "Gives the executor's figures over time: calls, backlog and latency"
      parameters:
        - $ref: "#/components/parameters/Name"
        - $ref: "#/components/parameters/ResourceWindow"
      responses:
        "200": {description: The series, content: {application/json: {schema: {$ref: "#/components/schemas/Series"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /executors/{name}/explain:
    post:
      operationId: tryExecutor
      summary: Explains a sample by the routes that use this executor. Nothing is stored or sent.
      parameters:
        - $ref: "#/components/parameters/Name"
      requestBody: {$ref: "#/components/requestBodies/Sample"}
      responses:
        "200": {description: Its events, content: {application/json: {schema: {$ref: "#/components/schemas/Tried"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /diff:
    post:
      operationId: diff
      summary: Compares proposed manifests with those in force, over a page of stored events
      description: Nothing is changed. For a Viewer, the rules see redacted fields as redacted.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [manifests]
              properties:
                manifests: {type: string, description: YAML}
                prune: {type: boolean, default: false, description: Whether routes that the manifests lack would be deleted}
                filter: {$ref: "#/components/schemas/Filter"}
                limit: {type: integer, minimum: 1, maximum: 1000, default: 1000}
                cursor: {type: string}
      responses:
        "200": {description: This page's share, content: {application/json: {schema: {$ref: "#/components/schemas/Compared"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /send:
    post:
      operationId: send
      summary: Signs a test event as a webhook collector expects, and posts it there
      x-role: Operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [collector]
              properties:
                collector: {type: string}
                method: {type: string, description: "For a webhook. The default is POST, or else the first that it takes"}
                path: {type: string, description: "The whole path, for a webhook whose path ends in /*"}
                headers: {$ref: "#/components/schemas/Texts"}
                query: {type: string, description: Percent-encoded}
                body: {type: string, contentEncoding: base64}
      responses:
        "200": {description: The collector's answer, content: {application/json: {schema: {$ref: "#/components/schemas/Sent"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /replays:
    post:
      operationId: replay
      summary: Runs actions again, oldest event first
      description: Without a status, an id or a ref, the filter selects dead letters.
      x-role: Operator
      requestBody: {$ref: "#/components/requestBodies/Order"}
      responses:
        "200": {$ref: "#/components/responses/DryRun"}
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /cancellations:
    post:
      operationId: cancel
      summary: Gives up pending and dead deliveries
      x-role: Operator
      requestBody: {$ref: "#/components/requestBodies/Order"}
      responses:
        "200": {$ref: "#/components/responses/DryRun"}
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /erasures:
    post:
      operationId: erase
      summary: Removes bodies, headers and outputs for good, and cancels unfinished deliveries
      x-role: Operator
      requestBody: {$ref: "#/components/requestBodies/Order"}
      responses:
        "200": {$ref: "#/components/responses/DryRun"}
        "202": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /jobs:
    get:
      operationId: listJobs
      summary: Gives the audit record, newest first
      parameters:
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/JobPage"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /jobs/{id}:
    get:
      operationId: getJob
      summary: Gives a job's progress
      parameters:
        - $ref: "#/components/parameters/JobId"
      responses:
        "200": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}
  /jobs/{id}/events:
    get:
      operationId: listJobEvents
      summary: Lists the events that a job has reached, oldest first, with what came of each
      parameters:
        - $ref: "#/components/parameters/JobId"
        - {name: outcome, in: query, description: One of the job's outcomes, schema: {type: string}}
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": {description: A page, content: {application/json: {schema: {$ref: "#/components/schemas/JobEventPage"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /jobs/{id}/abort:
    post:
      operationId: abortJob
      summary: Stops a job, and puts back the deliveries that it has started and not sent
      x-role: Operator
      parameters:
        - $ref: "#/components/parameters/JobId"
      responses:
        "200": {$ref: "#/components/responses/Job"}
        default: {$ref: "#/components/responses/Problem"}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}

  parameters:
    Filter: {name: filter, in: query, style: form, explode: true, description: Each field is a parameter of its own, schema: {$ref: "#/components/schemas/Filter"}}
    Cursor: {name: cursor, in: query, description: The last answer's next, schema: {type: string}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 50}}
    Ref: {name: ref, in: path, required: true, description: "A ref, or an id that only one event has", schema: {type: string}}
    Name: {name: name, in: path, required: true, description: "The resource's name, with a slash written as %2F", schema: {type: string}}
    ResourceWindow: {name: window, in: query, schema: {type: string, enum: [15m, 6h, 7d], default: 15m}}
    Repeat: {name: repeat, in: path, required: true, description: "A repeat's ref, from its event's trace", schema: {type: string, format: uuid}}
    JobId: {name: id, in: path, required: true, schema: {type: string, format: uuid}}

  requestBodies:
    Sample:
      required: true
      content:
        application/json:
          schema:
            type: object
            additionalProperties: false
            properties:
              collector: {type: string, description: "For a route or an executor, unless there is only one collector"}
              method: {type: string, description: "For a webhook. The default is POST, or else the first that it takes"}
              path: {type: string, description: "The whole path, for a webhook whose path ends in /*"}
              headers: {$ref: "#/components/schemas/Texts"}
              query: {type: string, description: Percent-encoded}
              body: {type: string, description: "Text of up to 256 KiB, which counts as JSON unless a header says otherwise"}
              type: {type: string, description: "Stands in for the type that a provider, a broker or an emit action would give"}
    Order:
      required: true
      content:
        application/json:
          schema:
            type: object
            description: Give a filter, or a selection
            additionalProperties: false
            properties:
              filter: {$ref: "#/components/schemas/Filter"}
              selection: {type: string, format: uuid, description: "Starts the job for just the events that a dry run kept, as they were then. Sending it again gives the same job."}
              keep: {type: boolean, default: false, description: Has a dry run keep the events that it counts for an hour}
              rate: {type: integer, minimum: 1, maximum: 10000, description: "Events a second over all pods: 500 for a replay, else 2000"}
              reroute: {type: boolean, default: false, description: "For a replay: match afresh, and skip actions that have succeeded"}
              dryRun: {type: boolean, default: false, description: Only count the events}
              cursor: {type: string, description: Continues a dry run}

  responses:
    Problem:
      description: >-
        400 for a wrong call, 401 without a known token, 403 for a Viewer, 404, 409 for an id that several events have,
        410 for an erased event or an expired selection, 413 above 8 MiB, 503 while the store is away
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Job: {description: The job, content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
    DryRun: {description: A part of the count, content: {application/json: {schema: {$ref: "#/components/schemas/DryRun"}}}}

  schemas:
    Filter:
      type: object
      description: All fields must hold. With a route, executor or reason, the status is that of a delivery which has them.
      additionalProperties: false
      properties:
        ref: {type: string, format: uuid, description: Hermes's own name for one event}
        id: {type: string, description: The sender's id}
        status: {type: string, description: "pending, succeeded, dead, cancelled, unmatched or undecodable; several with commas"}
        collector: {type: string}
        source: {type: string}
        type: {type: string, description: 'Exact, or a prefix as order.*; order.\* is the type that ends in a star'}
        find: {type: string, description: "An id, a ref, a key, or text in the body or in a kept repeat"}
        contains: {type: string, description: "Text in the body as a Viewer sees it, in any case"}
        field: {type: string, description: "A JSONPath into the event, as $.payload.order; it needs a value"}
        value: {type: string, description: "What the field holds: a text, a number, true, false or null"}
        key: {type: string}
        route: {type: string}
        executor: {type: string, description: One that has the event or has delivered it}
        reason: {type: string, description: "Why an unfinished delivery last failed, as HTTP 500 or 500"}
        message: {type: string, description: "What an unfinished delivery's last attempt said, apart from ids and numbers"}
        parent: {type: string, format: uuid, description: The ref of the event that emitted it}
        repeated: {type: string, enum: ["true"], description: Its id and type came again with another body}
        since: {type: string, description: "An age (2h), today's time (09:14), a date, a date and time, or now"}
        until: {type: string, description: "As since, and exclusive"}
        zone: {type: string, description: "Of times without an offset, as Europe/Berlin; else UTC"}
    Problem:
      type: object
      properties: {title: {type: string}, status: {type: integer}, detail: {type: string}}
    Texts: {type: object, additionalProperties: {type: string}}
    Names: {type: array, items: {type: string}}
    Next: {type: [string, "null"], description: "The cursor to go on from, or null at the end"}
    Points: {type: array, items: {type: [number, "null"]}, description: "One for each time, and null where nothing was measured"}
    User:
      type: object
      properties:
        name: {type: string}
        role: {type: string, enum: [Viewer, Operator], description: In the namespace of this request}
        namespace: {type: [string, "null"], description: "The one that this request is confined to, or null for the whole runtime"}
        everywhere: {type: boolean, description: Whether the user has a role in the whole runtime}
        namespaces: {$ref: "#/components/schemas/Names"}
    Stats:
      type: object
      properties:
        events: {type: object, additionalProperties: {type: integer}, description: By status}
    Series:
      type: object
      description: Rates are per second, and percentiles are seconds from received to done.
      properties:
        step: {type: integer, description: Seconds}
        times: {type: array, items: {type: integer}, description: Seconds since the epoch}
        received: {$ref: "#/components/schemas/Points"}
        refused: {$ref: "#/components/schemas/Points"}
        succeeded: {$ref: "#/components/schemas/Points"}
        failed: {$ref: "#/components/schemas/Points"}
        backlog: {$ref: "#/components/schemas/Points"}
        p50: {$ref: "#/components/schemas/Points"}
        p95: {$ref: "#/components/schemas/Points"}
        p99: {$ref: "#/components/schemas/Points"}
    Map:
      type: object
      description: Rates are per second over the last minute.
      properties:
        collectors:
          type: array
          items:
            type: object
            properties: {name: {type: string}, kind: {type: string}, rate: {type: number}, trouble: {type: [string, "null"]}}
        routes:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              collectors: {$ref: "#/components/schemas/Names"}
              eventTypes: {$ref: "#/components/schemas/Names"}
              executors: {$ref: "#/components/schemas/Names"}
              fallbacks: {$ref: "#/components/schemas/Names"}
              suspended: {type: boolean}
              rate: {type: number}
              trouble: {type: [string, "null"]}
        executors:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              kind: {type: string}
              state: {type: string, enum: [ready, suspended, failing, circuit open, missing]}
              rate: {type: number}
              failureRate: {type: number}
              backlog: {type: integer}
              oldestSeconds: {type: integer, description: How long ago its oldest pending event arrived}
              deadLetters: {type: integer}
              trouble: {type: [string, "null"]}
    Health:
      type: object
      properties:
        status: {type: string, enum: [ok, degraded, down]}
        troubles: {type: array, items: {$ref: "#/components/schemas/Trouble"}, description: The gravest first}
        store:
          type: object
          properties:
            kind: {type: string, enum: [postgres, sqlite]}
            reachable: {type: boolean}
            oldestTransactionSeconds: {type: [integer, "null"]}
            spooledBytes: {type: integer, description: In the pod that answers}
        backlog:
          oneOf:
            - type: object
              properties: {waiting: {type: integer}, oldestSeconds: {type: integer}, deadLetters: {type: integer}}
            - type: "null"
        errorRate: {type: [number, "null"], description: The share of the last minute's attempts that failed}
    ResourceKind: {type: string, enum: [HermesRuntime, HermesCollector, HermesRoute, HermesExecutor]}
    Trouble:
      type: object
      properties:
        kind: {$ref: "#/components/schemas/ResourceKind"}
        name: {type: string, description: The resource may be one that is gone}
        reason: {type: string, description: "One CamelCase word, as in the Degraded condition"}
        message: {type: string}
        since: {type: string, format: date-time}
        remedy: {type: string, description: Commands stand between backticks}
        affects:
          type: array
          description: Other resources whose deliveries it holds up
          items:
            type: object
            properties: {kind: {$ref: "#/components/schemas/ResourceKind"}, name: {type: string}}
    Refusals:
      type: object
      properties:
        items:
          type: array
          description: An item goes, and its count starts afresh, after a day without such a refusal.
          items:
            type: object
            properties:
              collector: {type: string, description: Empty for requests that reached no collector}
              reason: {type: string, description: "As in the answer that the sender got, such as wrong_credentials"}
              count: {type: integer}
              first: {type: string, format: date-time}
              last: {type: string, format: date-time}
    Report:
      type: object
      properties:
        revision: {type: integer}
        resources: {type: array, items: {type: object}}
    Event:
      type: object
      properties:
        ref: {type: string, format: uuid}
        id: {type: string}
        type: {type: string}
        collector: {type: string}
        source: {type: string}
        key: {type: string}
        status: {type: string, enum: [pending, succeeded, dead, cancelled, unmatched, undecodable]}
        receivedAt: {type: string, format: date-time}
        routes: {$ref: "#/components/schemas/Names"}
        reason: {type: [string, "null"]}
        message: {type: [string, "null"], description: "What the last attempt said, or why it is undecodable"}
        erased: {type: boolean}
        repeated: {type: boolean, description: Whether its id and type came again with another body}
    EventPage:
      type: object
      properties:
        items:
          type: array
          items:
            allOf:
              - $ref: "#/components/schemas/Event"
              - type: object
                properties:
                  preview: {type: [string, "null"], description: "A line of the redacted body, around the text that was asked for"}
        next: {$ref: "#/components/schemas/Next"}
        progress: {oneOf: [{$ref: "#/components/schemas/SearchProgress"}, {type: "null"}]}
    SearchProgress:
      type: object
      description: How far the search has come, if the page is not full and has a next
      properties:
        reached: {type: string, format: date-time}
        share: {type: number, description: "Of the time that the range's events span, from 0 to 1"}
    Content:
      type: object
      properties:
        contentType: {type: [string, "null"]}
        size: {type: integer}
        text: {type: [string, "null"], description: "The first 128 KiB, or null if it is binary"}
        truncated: {type: boolean}
        redacted: {type: boolean}
    Trace:
      allOf:
        - $ref: "#/components/schemas/Event"
        - type: object
          properties:
            shared: {type: boolean, description: "Whether it belongs to another namespace, which alone can reveal or erase it"}
            redacted: {type: boolean, description: Whether anything about it may be hidden}
            why: {type: string}
            priority: {type: integer}
            hops: {type: integer}
            headers: {$ref: "#/components/schemas/Texts"}
            query: {$ref: "#/components/schemas/Texts"}
            body: {$ref: "#/components/schemas/Content"}
            envelope: {oneOf: [{$ref: "#/components/schemas/Content"}, {type: "null"}]}
            problems: {$ref: "#/components/schemas/Names"}
            actions: {type: array, items: {$ref: "#/components/schemas/ActionOutcome"}, description: "What became of each action, from the record alone"}
            deliveries: {type: array, items: {$ref: "#/components/schemas/Delivery"}, description: The actions that have not succeeded}
            attempts: {type: array, items: {$ref: "#/components/schemas/Attempt"}, description: "The last 200, oldest first"}
            parent: {oneOf: [{$ref: "#/components/schemas/Event"}, {type: "null"}]}
            children: {type: array, items: {$ref: "#/components/schemas/Event"}, description: The newest 50}
            moreChildren: {type: boolean, description: Whether the filter parent finds older ones}
            repeats: {type: array, items: {$ref: "#/components/schemas/Repeat"}, description: "Duplicates with another body, oldest first"}
            repeatsNotKept: {type: integer, description: How many more found no room}
            groups:
              type: array
              description: For each route that gathers, the group that it waits in or ran with
              items:
                type: object
                properties:
                  route: {type: string}
                  state: {type: string, enum: [open, closed, started]}
                  size: {type: integer}
                  missing: {$ref: "#/components/schemas/Names"}
                  closesAt: {type: [string, "null"], format: date-time, description: When it closes if no event joins it}
                  timeoutAt: {type: [string, "null"], format: date-time, description: When it closes at the latest}
                  leader: {type: [string, "null"], format: uuid, description: The member under which its attempts are recorded}
                  members:
                    type: array
                    description: The newest 20, oldest first
                    items:
                      type: object
                      properties:
                        ref: {type: string, format: uuid}
                        id: {type: string}
                        type: {type: string}
    SentRepeat:
      allOf:
        - $ref: "#/components/schemas/Trace"
        - type: object
          properties:
            warning: {type: [string, "null"], description: "Says that the envelope is reduced, if the repeat is an element of a split"}
    Repeat:
      type: object
      properties:
        ref: {type: string, format: uuid}
        receivedAt: {type: string, format: date-time}
        headers: {$ref: "#/components/schemas/Texts"}
        body: {$ref: "#/components/schemas/Content"}
        sentAs: {type: [string, "null"], format: uuid, description: The event that a person has made of it}
    Delivery:
      type: object
      properties:
        route: {type: string}
        action: {type: string}
        executor: {type: string}
        fallback: {type: boolean}
        state: {type: string, enum: [ready, scheduled, leased, blocked, parked, dead, cancelled]}
        reason: {type: string}
        attempts: {type: integer}
        why: {type: string}
        dueAt: {type: [string, "null"], format: date-time}
        blockedBy: {type: [string, "null"], format: uuid}
        cancelledBy: {type: [string, "null"], format: uuid, description: The event that cancelled it}
        run:
          type: [object, "null"]
          description: The Job or other object that its attempt waits for
          properties:
            id: {type: [string, "null"], description: "The value of its label hermes.io/run, which only a created object has"}
            kind: {type: string}
            name: {type: string}
            state: {type: string}
            startedAt: {type: string, format: date-time}
            deadline: {type: string, format: date-time}
        then: {$ref: "#/components/schemas/Names"}
    Attempt:
      type: object
      properties:
        route: {type: string}
        action: {type: string}
        executor: {type: string}
        number: {type: integer, description: 0 where no call was made}
        replay: {type: integer}
        startedAt: {type: string, format: date-time}
        durationMs: {type: integer}
        outcome: {type: string, enum: [succeeded, retry, failed, skipped, cancelled]}
        reason: {type: string}
        message: {type: string}
        output: {type: string, description: The first 8 KiB}
    GroupPage:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties: {filter: {$ref: "#/components/schemas/Filter"}, count: {type: integer}}
        next: {$ref: "#/components/schemas/Next"}
    Explanation:
      type: object
      properties:
        event: {type: object}
        problem: {type: [string, "null"], description: Why the event is undecodable}
        omitted: {type: integer}
        routes:
          type: array
          items:
            type: object
            properties:
              name: {type: string}
              result: {type: string, enum: [fires, cancels, outranked, failed, unmatched]}
              reason: {type: string}
              orderingKey: {type: string}
              brokerKeys: {type: object, additionalProperties: {type: string}, description: "By action, the key whose order it keeps into its broker"}
              overTime: {type: array, items: {type: string}, description: "What its after and cancelOn mean for the event, in sentences"}
              clauses:
                type: array
                items:
                  type: object
                  properties: {part: {type: string}, test: {type: string}, holds: {type: boolean}, blocks: {type: boolean}, seen: {type: string}}
              actions: {type: array, items: {type: object}, description: What each action would send}
    Today:
      allOf:
        - $ref: "#/components/schemas/Explanation"
        - type: object
          properties:
            differences:
              type: array
              items:
                type: object
                properties: {route: {type: string}, action: {type: [string, "null"]}, message: {type: string}}
    ActionOutcome:
      type: object
      properties:
        route: {type: string}
        action: {type: string}
        executor: {type: string}
        outcome: {type: string, enum: [succeeded, skipped, pending, dead, cancelled]}
        at: {type: [string, "null"], format: date-time, description: "When it was skipped, or its successful call began"}
        detail: {type: string, description: "The when that was false, as it read then, or why a delivery last failed or waits"}
    Resource:
      type: object
      properties:
        name: {type: string}
        yaml: {type: [string, "null"], description: "With its defaults and without credentials, or null if nothing of this name is in force"}
    Tried:
      type: object
      properties:
        events: {type: array, items: {$ref: "#/components/schemas/Explanation"}, description: "The first 10, and none for a handshake"}
        omitted: {type: integer}
    Compared:
      type: object
      properties:
        difference:
          type: object
          properties:
            examined: {type: integer}
            affected: {type: integer}
            newlyUnmatched: {type: integer}
            notes: {$ref: "#/components/schemas/Names"}
            changes:
              type: array
              items:
                type: object
                properties:
                  effect: {type: string, enum: [lost, broken, gained, changed, mended]}
                  route: {type: string}
                  action: {type: string}
                  executor: {type: string}
                  events: {type: integer}
                  samples: {type: array, items: {type: object}}
        next: {$ref: "#/components/schemas/Next"}
    Sent:
      type: object
      properties: {status: {type: integer}, body: {type: string}}
    DryRun:
      type: object
      properties:
        filter: {$ref: "#/components/schemas/Filter"}
        count: {type: integer}
        next: {$ref: "#/components/schemas/Next"}
        selection: {type: [string, "null"], description: "With keep, what to confirm once next is null"}
        statuses: {type: object, additionalProperties: {type: integer}, description: "With keep, this part's events by status"}
    Job:
      type: object
      properties:
        id: {type: string, format: uuid}
        kind: {type: string, enum: [replay, reroute, cancel, erase, send, repeat, reveal]}
        namespace: {type: [string, "null"], description: "The one that it is confined to, if any; empty for the runtime's own"}
        filter: {$ref: "#/components/schemas/Filter"}
        rate: {type: integer}
        requestedBy: {type: string}
        requestedAt: {type: string, format: date-time}
        state: {type: string, enum: [running, done, aborted]}
        total: {type: [integer, "null"], description: Null while the events are being counted}
        processed: {type: integer, description: Events whose outcome is final. Those that an abort has put back are not counted.}
        changed: {type: integer, description: "Of those processed, the ones that it applied to"}
        waiting: {type: integer, description: Events whose deliveries it has started and that have not ended}
        outcomes:
          type: array
          items:
            type: object
            properties:
              outcome: {type: string, description: "Such as delivered, dead, put_back or changed_since"}
              count: {type: integer}
              leftAlone: {type: boolean, description: Whether this is a reason why nothing applied}
              text: {type: string}
        finishedAt: {type: [string, "null"], format: date-time}
        abortedBy: {type: [string, "null"]}
        error: {type: [string, "null"], description: Why the last step failed. It is tried again.}
    JobEventPage:
      type: object
      properties:
        items:
          type: array
          items:
            type: object
            properties:
              ref: {type: string, format: uuid}
              outcome: {type: string}
              text: {type: string}
              id: {type: [string, "null"], description: Null once the event is no longer stored}
              type: {type: [string, "null"]}
              status: {type: [string, "null"], description: As it is now}
        next: {$ref: "#/components/schemas/Next"}
    JobPage:
      type: object
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Job"}}
        next: {$ref: "#/components/schemas/Next"}
