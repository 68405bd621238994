kind: HermesTest
cases:
  - name: a push to main starts a Job, and its release names the Job
    request:
      headers: {X-GitHub-Event: push}
      json: {ref: refs/heads/main, after: 6113728f, repository: {full_name: example/shop}, head_commit: {message: "Fix $(HOME); rm"}}
    outputs:
      build: {name: build-abc}
    expect:
      actions:
        - {route: build-on-push, action: build, result: sends}
        - {route: build-on-push, action: release, json: {commit: 6113728f, builtBy: build-abc}}
  - name: another branch does not
    request:
      headers: {X-GitHub-Event: push}
      json: {ref: refs/heads/draft}
    expect: {routes: []}
