kind: HermesTest
namespace: billing
cases:
  - name: a push to the billing repository starts its build
    request:
      collector: platform/github
      headers: {X-GitHub-Event: push}
      json: {repository: {name: billing}, after: 9f2c41d}
    expect:
      routes: [deploy]
      actions:
        - {route: deploy, action: build, url: "https://ci.billing.example/builds", json: {commit: 9f2c41d}}
  - name: a push to the shop's repository is not for billing
    request:
      collector: platform/github
      headers: {X-GitHub-Event: push}
      json: {repository: {name: shop}, after: 77ab01e}
    expect:
      routes: []
