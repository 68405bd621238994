kind: HermesTest
cases:
  - name: without jsonBody, the body is base64 until the template decodes it
    request: {collector: in-kafka, body: '{ "id": 7 }', headers: {kafka-partition: "3", Content-Type: text/plain}}
    expect: {actions: [{route: kafka, action: tell, text: '{ "id": 7 } 3'}]}
  - name: a tick has Go's form of its time
    request: {collector: in-calendar, headers: {scheduled-at: "2027-01-04T08:00:00Z"}}
    expect: {actions: [{route: calendar, action: tell, text: "2027-01-04 09:00:00 +0100 CET"}]}
  - name: a file has its whole path
    request: {collector: in-file, body: "a", headers: {file-name: a.csv, Content-Type: text/plain}}
    expect: {actions: [{route: file, action: tell, text: /inbox/a.csv}]}
  - name: a change has Argo's name
    request: {collector: in-resource, json: {old: {metadata: {name: a}}, object: {metadata: {name: a}}}}
    expect: {actions: [{route: resource, action: tell, text: UPDATE a}]}
  - name: a field selector is a pattern
    request: {collector: in-resource, json: {metadata: {name: tmp-1}}}
    expect: {events: []}
  - name: MinIO's records are the notification
    request: {collector: in-minio, json: {Records: [{s3: {object: {key: a.pdf}}}]}}
    expect: {actions: [{route: minio, action: tell, text: a.pdf}]}
  - name: the body of a GET is its query
    request: {collector: in-query, query: {id: "7"}}
    expect: {actions: [{route: query, action: tell, text: "7"}]}
