kind: HermesTest
cases:
  - name: a second push to main stops the first one's Job, and not that of another branch
    requests:
      - headers: &push {X-GitHub-Event: push}
        json: {ref: refs/heads/main, after: a1, repository: {full_name: example/shop}, head_commit: {message: First}}
        ends: cancelled
      - at: 1m
        headers: *push
        json: {ref: refs/heads/draft, after: b2, repository: {full_name: example/shop}, head_commit: null}
        ends: succeeded
      - at: 4m
        headers: *push
        json: {ref: refs/heads/main, after: c3, repository: {full_name: example/shop}, head_commit: {message: Second}}
        ends: succeeded
    answers:
      - {action: job, takes: 10m}
    expect:
      calls:
        - {at: 0s, route: build, action: job, outcome: stopped, endsAt: 4m}
        - {at: 1m, route: build, action: job, outcome: succeeded, endsAt: 11m}
        - {at: 4m, route: build, action: job, outcome: succeeded, endsAt: 14m}

  - name: deleting a branch stops its build and starts none
    requests:
      - headers: *push
        json: {ref: refs/heads/draft, after: b2, repository: {full_name: example/shop}}
        ends: cancelled
      - after: 2m
        headers: *push
        json: {ref: refs/heads/draft, deleted: true, repository: {full_name: example/shop}}
    answers:
      - {takes: 10m}
    expect:
      calls:
        - {route: build, action: job, outcome: stopped, endsAt: 2m}

  - name: a build that hangs is given up after 30 minutes, and tried once more
    requests:
      - headers: *push
        json: {ref: refs/heads/main, after: a1, repository: {full_name: example/shop}}
    answers:
      - {takes: 2h, times: 1}
    expect:
      calls:
        - {route: build, action: job, outcome: retried, endsAt: 30m}
        - {route: build, action: job, outcome: succeeded}
