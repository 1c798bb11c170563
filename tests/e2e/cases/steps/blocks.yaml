before: [open: /counter.html]
tests:
  - name: a group stops at its first failure
    steps:
      - group: Outer
        timeout: 200ms
        steps: [see: Nowhere, click: Add]
  - name: an optional group is left at its failure
    steps:
      - {group: Extra, optional: true, timeout: 200ms, steps: [see: Nowhere, click: Add]}
      - see: Count is 0
  - name: an optional group forgives a soft failure
    steps:
      - {group: Extra, optional: true, steps: [{expect_value: a, equals: b, soft: true}, click: Add]}
      - see: Count is 1
  - name: a soft failure goes on and counts
    steps:
      - {group: Outer, steps: [{expect_value: a, equals: b, soft: true}, click: Add]}
      - {see: Count is 1}
  - name: retry has that many more tries
    steps:
      - retry: 2
        steps: [click: Add, {remember: count, from: "css=#count"}, {expect_value: "${count}", equals: 3}]
  - name: retry runs out
    steps:
      - retry: 1
        steps: [click: Add, {remember: count, from: "css=#count"}, {expect_value: "${count}", equals: 3}]
  - name: retry keeps an earlier soft failure
    steps:
      - {expect_value: early, equals: b, soft: true}
      - retry: 1
        steps: [click: Add, {remember: count, from: "css=#count"}, {expect_value: "${count}", equals: 2, soft: true}]
  - name: retry gets over an error page
    steps:
      - script: sessionStorage.tries = 0
      - retry: 1
        steps:
          - open: /counter.html
          - {script: return ++sessionStorage.tries, as: tries}
          - {click: Break, when: {expect_value: "${tries}", equals: 1}}
          - see: Count is 0
  - name: repeat stops when until holds
    steps:
      - {repeat: 3, until: {see: Count is 3}, steps: [click: Add]}
      - {repeat: 3, until: {see: Count is 3}, steps: [click: Add]}
      - see: Count is 3
  - name: until never holds
    steps: [{repeat: 2, until: {see: Count is 3}, steps: [click: Add]}]
  - name: rows of a file
    steps:
      - {remember: all, value: ""}
      - for_each: _plants.csv
        steps: [{remember: all, value: "${all}${item.Plant}=${item.Unit price} "}]
      - {expect_value: "${all}", equals: "Fern=4,50 Moss=007"}
  - name: for_each over what is no list
    steps:
      - {script: return null, as: plants}
      - {for_each: "${plants}", steps: [click: Add]}
  - name: a condition is judged on the settled page
    steps:
      - click: Later
      - {click: Add, when: {see: Arrived}}
      - {click: Add, unless: {see: Arrived}}
      - {click: Add, when: {see: Nowhere}, timeout: 5m}
      - {click: Add, when: {not_see: Nowhere}, unless: {expect_title: Counter}}
      - {click: Add, when: {expect_request: /nowhere}, timeout: 5m}
      - {click: Add, when: {expect_url: /nowhere}, timeout: 5m}
      - see: Count is 1
  - name: a condition that cannot be judged
    steps: [{click: Add, when: {expect: Twin, is: enabled}}]
  - name: run with defaults and with vars
    steps:
      - run: _add.yaml
      - {run: _add.yaml, vars: {times: 2, total: 3}}
      - {expect_value: "${reached}", equals: 3}
  - name: a failure inside run
    steps: [{run: _add.yaml, vars: {total: 9}}]
