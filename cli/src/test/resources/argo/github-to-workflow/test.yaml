kind: HermesTest
cases:
  - name: a push to main is built
    request: {headers: {X-GitHub-Event: push}, json: {ref: refs/heads/main, after: 6113728f}}
    expect:
      actions:
        - {route: build, action: build, result: sends}
  - name: a push to a branch whose name starts alike is not
    request: {headers: {X-GitHub-Event: push}, json: {ref: refs/heads/main-2, after: 6113728f}}
    expect: {routes: []}
