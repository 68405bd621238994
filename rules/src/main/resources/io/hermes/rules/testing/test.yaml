# The schema of a HermesTest document.
type: object
required: [cases]
properties:
  apiVersion: {type: string}
  kind: {type: string}
  namespace:
    type: string
    description: In a shared runtime, the namespace whose routes are tested, and in which bare names are meant.
  cases:
    type: array
    minItems: 1
    description: A list of requests, each with what to expect.
    items:
      type: object
      required: [name, expect]
      x-kubernetes-validations:
        - rule: "has(self.request) != has(self.requests)"
          message: set request, or requests for a story
        - rule: "!has(self.request) || !(has(self.start) || has(self.until) || has(self.answers) || (has(self.expect) && has(self.expect.calls)))"
          message: start, until, answers and expect.calls belong to a story, which has requests
        - rule: "!has(self.requests) || !(has(self.outputs) || has(self.responses))"
          message: a story gives its targets' answers under answers
        - rule: "!has(self.requests) || !has(self.expect) || (has(self.expect.calls) && size(self.expect) == 1)"
          message: a story expects calls, which may be [], and nothing else; say how an event ends in its request's ends
      properties:
        name: {type: string, minLength: 1, description: What the case shows.}
        request:
          type: object
          description: What is sent, as json, body or bodyFile.
          x-kubernetes-validations:
            - &oneBody
              rule: "size([has(self.json), has(self.body), has(self.bodyFile)].filter(x, x)) <= 1"
              message: set at most one of json, body or bodyFile
          properties:
            <<: &sent
              collector: &text {type: string}
              headers: &texts {type: object, additionalProperties: {type: string}}
              query: *texts
              method: *text
              path: *text
              type: *text
              json: {}
              body: *text
              bodyFile: *text
            receivedAt: *text
        requests:
          type: array
          minItems: 1
          items:
            type: object
            x-kubernetes-validations:
              - *oneBody
              - rule: "!(has(self.at) && has(self.after))"
                message: set at, which counts from the start, or after, which counts from the request before
              - rule: "!has(self.every) || has(self.repeat)"
                message: every needs repeat
            properties:
              <<: *sent
              at: &span {type: string, pattern: "^([0-9]{1,5}(ms|s|m|h|d)){1,5}$", description: "A time such as 90s or 1h30m."}
              after: *span
              repeat: {type: integer, minimum: 1, maximum: 10000}
              every: *span
              ends: {type: string, enum: [succeeded, pending, dead, cancelled, unmatched, undecodable, duplicate]}
        start: *text
        until: *span
        outputs: {type: object, additionalProperties: {}}
        responses:
          type: object
          additionalProperties:
            type: object
            properties: &response {status: {type: integer, minimum: 100, maximum: 599}, headers: *texts, body: {}}
        answers:
          type: array
          items:
            type: object
            properties:
              <<: *response
              route: *text
              action: *text
              executor: *text
              takes: *span
              times: {type: integer, minimum: 1}
        expect:
          type: object
          minProperties: 1
          description: The routes that fire, and what their actions send.
          x-kubernetes-validations:
            - rule: "!has(self.events) || size(self) == (has(self.answer) ? 2 : 1)"
              message: with events, put each expectation under the event that it is about
          properties:
            <<: &expectations
              event:
                type: object
                properties: {id: *text, type: *text, source: *text, key: *text, priority: {type: integer}}
              undecodable: {type: boolean}
              routes: {type: array, items: *text}
              actions:
                type: array
                items:
                  type: object
                  required: [route, action]
                  properties:
                    route: {type: string, description: The route's name.}
                    action: {type: string, description: The action's name.}
                    result: {type: string, enum: [sends, skipped, fails, blocked]}
                    json: {}
                    text: *text
                    url: *text
                    headers: *texts
                    params: *texts
            answer:
              type: object
              description: What the collector's respond or handshake tells the sender.
              properties: {status: {type: integer}, text: *text, json: {}}
            events:
              type: array
              items:
                type: object
                properties: *expectations
            calls:
              type: array
              items:
                type: object
                required: [route, action]
                properties:
                  route: {type: string, description: The route's name.}
                  action: {type: string, description: The action's name.}
                  executor: *text
                  at: *span
                  endsAt: *span
                  outcome: {type: string, enum: [succeeded, retried, failed, stopped, unfinished]}
                  json: {}
                  text: *text
                  url: *text
                  headers: *texts
                  params: *texts
