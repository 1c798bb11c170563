before: [open: /network.html]
tests:
  - name: mocks by method, and the later one wins
    steps:
      - {mock: /api/*, body: first}
      - {mock: "**/stock", method: post, status: 201, json: {id: 7, code: "007", sold: false}}
      - click: Load
      - see: Got 200 first
      - click: Save
      - see: 'Got 201 {"id":7,"code":"007","sold":false}'
      - {mock: /api/stock, file: _plants.csv, delay: 100ms}
      - click: Load
      - see: Unit price
      - {mock: /api/stock, abort: true}
      - click: Load
      - see: Failed
  - name: a mock is not matched in the query
    steps: [{mock: "**/api/stock", body: mocked}, click: Mention, see: Got 200 real]
  - name: a mock that nothing asked for
    steps: [{mock: /api/stok, body: mocked}, click: Real, see: Got 200 real]
  - name: another origin's request counts once
    steps:
      - {mock: "**/api/stock", body: saved}
      - click: Save abroad
      - see: Got 200 saved
      - {expect_request: /api/stock, count: 1}
      - {expect_request: /api/stock, method: POST, status: 200, contains: Fern}
      - {expect_request: /api/other, count: 0}
  - name: a request with another body
    steps: [click: Save, see: Got 404, {expect_request: /api/stock, contains: Moss, timeout: 300ms}]
  - name: one request too many
    steps: [click: Load, click: Load, {expect_request: /api/stock, count: 1}]
  - name: a request with no answer
    steps: [offline: true, click: Save, see: Failed, {expect_request: /api/stock, status: 200, timeout: 300ms}]
  - name: offline and back
    steps:
      - offline: true
      - click: Real
      - see: Failed
      - {script: return navigator.onLine, as: online}
      - {expect_value: "${online}", equals: "false"}
      - offline: false
      - click: Real
      - see: Got 200 real
  - name: no errors
    steps: [click: Load, expect_no_errors, click: Reject, {expect_no_errors: , ignore: rejected}]
  - name: a late error
    steps: [click: Throw, expect_no_errors]
  - name: errors outlast their page
    steps: [click: Reject, click: Log, reload, expect_no_errors]
  - name: request
    steps:
      - {request: '/answer?status=201&body={"id":7}', json: {name: Fern}, status: 201, as: made}
      - {expect_value: "${made.status} ${made.json.id}", equals: 201 7}
      - {request: /answer?location=/nowhere, status: 302, as: moved}
      - {expect_value: "${moved.headers.location}", equals: /nowhere}
  - name: a request that is refused
    steps: [request: /answer?status=403&body=Not+yours]
  - name: an answer that is no JSON
    steps: [{request: /answer?body=Welcome, as: got}, log: "${got.json.id}"]
  - name: a header with a line break
    steps:
      - {script: 'return "a\r\nX-Other: b"', as: text}
      - {request: /answer, headers: {X-Note: "${text}"}}
  - name: a worker is offline too
    steps: [click: Delegate, see: Reached, offline: true, click: Delegate, see: Failed, offline: false, click: Delegate, see: Reached]
  - name: a worker's error
    steps: [click: Upset, see: Worker is upset, {repeat: 20, steps: [expect_no_errors, wait: 100ms]}]
  - name: a mock's headers can be read from another origin
    steps:
      - {mock: "**/api/stock", headers: {X-Total: 5}}
      - {script: "return (await fetch(vars.site_b + '/api/stock')).headers.get('X-Total')", as: total}
      - {expect_value: "${total}", equals: 5}
