kind: HermesTest
cases:
  - name: each commit is deployed when its second event comes, whichever that is
    requests:
      - {json: {type: image.built, sha: a1, image: "shop:a1"}, ends: succeeded}
      - {at: 2m, json: {type: tests.passed, sha: b2}}
      - {at: 9m, json: {type: image.built, sha: b2, image: "shop:b2"}}
      - {at: 20m, json: {type: tests.passed, sha: a1}}
      - {at: 21m, json: {type: tests.passed, sha: a1}, ends: duplicate}
    expect:
      calls:
        - {at: 9m, route: deploy, action: release, json: {commit: b2, image: "shop:b2"}}
        - {at: 20m, route: deploy, action: release, json: {commit: a1, image: "shop:a1"}}

  - name: an image without tests still waits after 59 minutes
    requests:
      - {json: {type: image.built, sha: c3, image: "shop:c3"}, ends: pending}
    until: 59m
    expect: {calls: []}

  - name: after an hour it is a dead letter
    requests:
      - {json: {type: image.built, sha: c3, image: "shop:c3"}, ends: dead}
    until: 1h
    expect: {calls: []}
