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
      required: [name, request, expect]
      properties:
        name: {type: string, minLength: 1, description: What the case shows.}
        request:
          type: object
          description: What is sent, as json, body or bodyFile.
          x-kubernetes-validations:
            - rule: "size([has(self.json), has(self.body), has(self.bodyFile)].filter(x, x)) <= 1"
              message: set at most one of json, body or bodyFile
          properties:
            collector: &text {type: string}
            headers: &texts {type: object, additionalProperties: {type: string}}
            query: *texts
            method: *text
            path: *text
            type: *text
            receivedAt: *text
            json: {}
            body: *text
            bodyFile: *text
        outputs: {type: object, additionalProperties: {}}
        responses:
          type: object
          additionalProperties: &response
            type: object
            properties: {status: {type: integer, minimum: 100, maximum: 599}, headers: *texts, body: {}}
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
