kind: HermesTest
cases:
  - name: a Job that is given up is told, with the reason
    request:
      json:
        old: &retrying
          metadata: {name: nightly, namespace: shop}
          status: {failed: 1}
        object: &failed
          metadata: {name: nightly, namespace: shop}
          status:
            failed: 2
            conditions: [{type: Failed, status: "True", message: Job has reached the specified backoff limit}]
    expect:
      event: {type: job.modified, key: shop/nightly}
      actions:
        - route: failed-jobs-to-chat
          action: post
          text: "Job nightly failed: Job has reached the specified backoff limit"
  - name: a pod that will be tried again is not told
    request: {json: *retrying}
    expect: {events: []}
  - name: a later change of a failed Job is not told again
    request: {json: {old: *failed, object: *failed}}
    expect: {events: []}
  - name: nor is its deletion
    request: {type: job.deleted, json: *failed}
    expect: {events: []}
