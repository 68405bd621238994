# Each event is a body, or a whole request. The first cases have the form of those in Argo's manual.
- name: a string is a pattern, which is found anywhere in the value's text
  dependency: {filters: {data: [{path: body.message, type: string, value: [hello, hey]}]}}
  passes: [{message: hello}, {message: they said so}, {message: [oh, hey]}, {message: {hello: 1}}]
  discards: [{message: this is my first webhook}, {message: Hello}, {other: hello}, {message: null}]
- name: a comparator
  dependency: {filters: {data: [{path: body.value, type: number, comparator: ">", value: ["50.0"]}]}}
  passes: [{value: 50.5}, {value: "51"}]
  discards: [{value: 50}, {value: many}, {}]
- name: any of several data filters
  dependency:
    filters:
      dataLogicalOperator: or
      data:
        - {path: body.a, type: bool, value: ["true"]}
        - {path: body.b.c, type: number, value: ["3.14"]}
        - {path: body.b.d, type: string, value: [hello there]}
  passes: [{a: true}, {a: 1}, {b: {c: 3.14}}, {a: false, b: {d: well hello there}}, {a: true, b: text}]
  discards: [{}, {a: false, b: {c: 3, d: hello}}]
- name: several paths in one
  dependency:
    filters:
      data:
        - path: '[body.action,body.labels.#(name=="Webhook").name,body.labels.#(name=="Approved").name]'
          type: string
          value: ['"opened","Webhook"', '"closed","Webhook","Approved"']
  passes:
    - {action: opened, labels: [{name: Webhook}]}
    - {action: closed, labels: [{name: Approved}, {name: Webhook}]}
  discards: [{action: closed, labels: [{name: Webhook}]}, {action: opened, labels: [{id: 1}]}, {action: opened}]
- name: a template
  dependency: {filters: {data: [{path: body.message, type: string, value: [hello world], template: "{{ b64dec .Input }}"}]}}
  passes: [{message: aGVsbG8gd29ybGQ=}]
  discards: [{message: Ynll}, {message: hello world}, {}]
- name: expressions, all of whose fields must exist
  dependency:
    filters:
      exprs:
        - {expr: a == "b" || c != 10, fields: [{name: a, path: body.a}, {name: c, path: body.c}]}
        - {expr: e == false, fields: [{name: e, path: body.d.e}]}
  passes: [{a: b, c: 11, d: {e: false}}, {a: x, c: "10", d: {e: false}}]
  discards: [{a: b, c: 11, d: {e: true}}, {a: x, c: 10.0, d: {e: false}}, {a: b, d: {e: false}}, {a: b, c: 1, d: {e: "false"}}]
- name: a pattern and parentheses in an expression
  dependency:
    filters:
      exprs:
        - expr: action =~ "start" || (started == true && instances / 4 == 0.5)
          fields: [{name: action, path: body.action}, {name: started, path: body.started}, {name: instances, path: body.instances}]
  passes: [{action: restart, started: false, instances: 0}, {action: end, started: true, instances: 2}]
  discards: [{action: end, started: true, instances: 3}, {action: start}]
- name: a script
  dependency: {filters: {script: 'if event.body.a == "b" and event.body.d.e == "z" then return true else return false end'}}
  passes: [{a: b, d: {e: z}}]
  discards: [{hello: world}, {a: b, d: {e: zz}}]
- name: a context that holds
  dependency: {filters: {context: {type: webhook, source: hook, subject: hook, id: ignored}}}
  passes: [{}]
- name: a context that does not
  dependency: {filters: {context: {source: custom-webhook}}}
  discards: [{}]
- name: a time includes its start and not its stop
  dependency: {filters: {time: {start: "02:30:00", stop: "04:30:00"}}}
  passes: [{request: {receivedAt: "2027-01-04T02:30:00Z"}}, {request: {receivedAt: "2027-01-04T04:29:59.9Z"}}]
  discards: [{request: {receivedAt: "2027-01-04T02:29:59Z"}}, {request: {receivedAt: "2027-01-04T04:30:00Z"}}]
- name: a night in New York
  dependency: {filters: {time: {start: "22:00:00", stop: "6:00:00", timezone: America/New_York}}}
  passes: [{request: {receivedAt: "2027-01-04T03:00:00Z"}}, {request: {receivedAt: "2027-01-04T10:30:00Z"}}]
  discards: [{request: {receivedAt: "2027-01-04T02:59:00Z"}}, {request: {receivedAt: "2027-07-04T10:30:00Z"}}]
- name: a source's own filter
  source: {expression: "(body.id == 4) && (body.name != 'Joe') && body.team.unit in ['devp', 'ops']"}
  passes: [{id: 4, name: John, team: {unit: ops}}, {id: 4, team: {unit: devp}}]
  discards: [{id: 2, name: John, team: {unit: ops}}, {id: 4, name: Joe, team: {unit: ops}}, {id: 4, team: {unit: hr}}]

- name: a path outside the body finds nothing
  dependency: {filters: {data: [{path: a, type: string, value: [b]}]}}
  discards: [{a: b}]
- name: anchors
  dependency: {filters: {data: [{path: body.ref, type: string, value: ['^(main|next)$']}, {path: body.tag, type: string, value: ['^v\d']}]}}
  passes: [{ref: next, tag: v1.2}]
  discards: [{ref: mainline, tag: v1}, {ref: main, tag: dev1}, {ref: [main], tag: v1}]
- name: a pattern reads numbers too
  dependency: {filters: {data: [{path: body.status, type: string, value: ['^5\d\d']}]}}
  passes: [{status: 503}, {status: "500"}]
  discards: [{status: 404}]
- name: not equal needs the field, and one pattern that is not found
  dependency: {filters: {data: [{path: body.user, type: string, comparator: "!=", value: [bot, ^ci]}]}}
  passes: [{user: ada}, {user: robot}]
  discards: [{user: ci-bot}, {}]
- name: what is no number counts as 0
  dependency: {filters: {data: [{path: body.left, type: number, comparator: "<", value: ["10"]}]}}
  passes: [{left: 9}, {left: null}, {left: none}]
  discards: [{left: 10}, {left: "11"}, {}]
- name: what is not true is false
  dependency: {filters: {data: [{path: body.draft, type: bool, value: ["false"]}]}}
  passes: [{draft: false}, {draft: null}, {draft: 0}]
  discards: [{draft: true}, {draft: "true"}, {}]
- name: a header is a list
  dependency:
    filters:
      dataLogicalOperator: or
      data:
        - {path: header.X-Kind, type: string, value: [push]}
        - {path: header.X-Other, type: string, value: [^push$]}
        - {path: header.X-Third.0, type: string, value: [^push$]}
        - {path: header.x-lower, type: string, value: [push]}
  passes: [{request: {headers: {x-kind: pushed}}}, {request: {headers: {X-Third: push}}}]
  discards: [{request: {headers: {X-Other: push}}}, {request: {headers: {X-Third: pushed}}}, {request: {headers: {x-lower: push}}}]
- name: GitHub's event is also in the body
  type: github
  dependency: {filters: {data: [{path: body.X-GitHub-Event, type: string, value: [push]}, {path: body.deleted, type: bool, value: ["false"]}]}}
  passes: [{request: {headers: {X-GitHub-Event: push}, json: {deleted: false}}}]
  discards: [{request: {headers: {X-GitHub-Event: ping}, json: {deleted: false}}}, {request: {headers: {X-GitHub-Event: push}, json: {deleted: true}}}]
- name: the files of a push
  dependency: {filters: {data: [{path: '[body.commits.#.modified.#(%"shop/*")#,body.commits.#.added]|@flatten|@flatten', type: string, value: ['"shop/']}]}}
  passes: [{commits: [{modified: [a.md, shop/a.go], added: []}]}, {commits: [{added: [shop/b.go]}]}]
  discards: [{commits: [{modified: [docs/shop/a.md], added: []}]}, {commits: []}]
- name: a count, an index and an escaped dot
  dependency: {filters: {data: [{path: "body.items.#", type: number, comparator: ">=", value: ["2"]}, {path: 'body.items.1.app\.kind', type: string, value: [^web$]}]}}
  passes: [{items: [{}, {app.kind: web}]}]
  discards: [{items: [{app.kind: web}]}, {items: [{}, {app: {kind: web}}]}]
- name: with or between kinds, a missing path in one discards the event
  dependency:
    filtersLogicalOperator: or
    filters:
      exprs: [{expr: a == "b", fields: [{name: a, path: body.a}]}]
      data: [{path: body.c, type: number, value: ["1"]}, {path: body.d, type: number, value: ["2"]}]
  passes: [{a: b, c: 0}, {a: x, c: 1, d: 2}]
  discards: [{a: x, c: 0}, {c: 1, d: 2}, {a: b, c: 1}]
- name: filters read through a transform
  dependency:
    transform: {jq: '{body: (.body["inner.message"] | fromjson)}'}
    filters: {data: [{path: body.kind, type: string, value: [^created$]}]}
  passes: [{inner.message: '{"kind": "created"}'}]
  discards: [{inner.message: '{"kind": "deleted"}'}, {kind: created}]
- name: an empty query takes every element
  dependency: {filters: {data: [{path: "[body.commits.#.modified.#()#,body.commits.#.added.@flatten].@flatten.@flatten", type: string, value: ['\.md']}]}}
  passes: [{commits: [{modified: [a.go, b.md]}]}, {commits: [{modified: [], added: [c.md]}]}]
  discards: [{commits: [{modified: [a.go], added: []}]}, {}]
- name: a query within a query
  dependency: {filters: {data: [{path: 'body.commits.#(modified.#(=="VERSION")).id', type: string, value: [.+]}]}}
  passes: [{commits: [{id: a, modified: [a.go]}, {id: b, modified: [VERSION]}]}]
  discards: [{commits: [{id: a, modified: [VERSIONS]}]}, {commits: [{id: a}]}]
- name: a list that is null hides no other list when they are flattened
  dependency: {filters: {data: [{path: "[body.commits.#.modified.@flatten,body.commits.#.removed.@flatten].@flatten.@flatten", type: string, value: ['"shop/']}]}}
  passes: [{commits: [{modified: [shop/a.go], removed: null}]}, {commits: [{modified: null}, {removed: [shop/a.go]}]}]
  discards: [{commits: [{modified: [a.go], removed: null}]}, {commits: null}]
- name: a query passes over a list that is null
  dependency: {filters: {data: [{path: 'body.commits.#.modified.#(%"shop/*")#', type: string, value: [shop/]}]}}
  passes: [{commits: [{modified: null}, {modified: [shop/a.go]}]}]
  discards: [{commits: [{modified: null}]}, {commits: null}]
