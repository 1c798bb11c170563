vars:
  names: [Fern, Moss]
  plants: [{name: Fern, price: 4}]
  nothing: ""
before: [open: /values.html]
tests:
  - name: remember
    steps:
      - {remember: order, from: css=h1, pattern: 'Order (\d+)'}
      - {expect_value: "${order}", equals: "0042"}
      - {remember: price, from: Details, attribute: data-price}
      - {expect_value: "${price}", above: 1234, below: 1235}
      - {remember: note, from: Note}
      - {expect_value: "${note}", equals: by Friday}
      - {remember: basket, cookie: basket, pattern: '\d'}
      - {expect_value: "${basket}", equals: 7}
  - name: no such attribute
    steps: [{remember: x, from: Details, attribute: title, timeout: 1s}]
  - name: no such cookie
    steps: [{remember: x, cookie: session}]
  - name: the pattern finds nothing
    steps: [{remember: x, value: abc, pattern: '\d'}]
  - name: script
    steps:
      - script: |
          await new Promise(resolve => setTimeout(resolve));
          return {text: `${vars.names[1]}!`, half: 1 / 2, whole: 14 / 2, when: new Date(0)}; // a last comment
        as: got
      - expect_value: ${got.text} ${got.half} ${got.whole} ${got.when}
        equals: Moss! 0.5 7 1970-01-01T00:00:00.000Z
      - log: ${got}
  - name: a script that throws
    steps: [script: throw new Error('no stock')]
  - name: a script that is no JavaScript
    steps: [script: return (]
  - name: a script that forgets to return
    steps: [{script: document.title, as: title}]
  - name: a script that returns an element
    steps: [{script: return document.body, as: body}]
  - name: a script that leaves the page
    steps: [script: location = '/counter.html', expect_title: Counter]
  - name: lists
    steps:
      - {expect_value: "${names}", count: 2, contains: Moss}
      - {expect_value: "${plants}", contains: Fern}
  - name: a list holds whole items
    steps: [{expect_value: "${names}", contains: Mos}]
  - name: a row's names are not its values
    steps: [{expect_value: "${plants}", contains: price}]
  - name: a list is no number
    steps: [{expect_value: "${plants}", above: 1}]
  - name: bounds are strict
    steps: [{expect_value: 5, above: 5}]
  - name: an empty text is no part
    steps: [{expect_value: abc, contains: "${nothing}"}]
  - name: no value is not the word null
    steps: [{script: return null, as: got}, {expect_value: "${got}", matches: '\w+'}]
  - name: null can be expected
    steps: [{script: return null, as: got}, {expect_value: "${got}", equals: "null"}]
  - name: long numbers are compared exactly
    steps:
      - {request: '/answer?body={"id":9007199254740993}', as: got}
      - {expect_value: "${got.json.id}", equals: 9007199254740992}
