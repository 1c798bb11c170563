tests:
  - name: a record is a tbody
    steps:
      - open: /lines.html
      - {see: boss@example.test, near: Printer jam}
      - {not_see: ann@example.test, near: Printer jam}
      - {not_see: boss@example.test, near: VPN drops}
      - {expect: Created, near: Printer jam, text: Monday}
      - {expect: Status, near: Printer jam, text: open}
      - {expect: Subject, near: ann@example.test, text: VPN drops}
  - name: a cell spans a record
    steps:
      - open: /lines.html
      - {see: Grace, near: Moss}
      - {not_see: Ada, near: Moss}
      - {expect: Buyer, near: A8, text: Grace}
      - {expect: Order, near: Ada, text: A7}
      - {fill: Discount, near: Moss, with: "5"}
      - {fill: Copies, near: Ada, with: "2"}
      - {expect: "css=#discount-moss", value: "5"}
      - {expect: "css=#copies-fern", value: "2"}
  - name: ordinary rows in groups of two
    steps:
      - open: /lines.html
      - {not_see: Elm, near: Oak}
      - {expect: June, near: Oak, text: "12"}
  - name: the second line is near
    steps: [open: /lines.html, {not_see: boss@example.test, near: Printer jam, timeout: 300ms}]
  - name: a heading does not name the other line
    steps: [open: /lines.html, {expect: Created, near: Printer jam, text: open, timeout: 300ms}]
  - name: a missing column is met with those of both lines
    steps: [open: /lines.html, {expect: Queue, near: Printer jam, text: open, timeout: 300ms}]
  - name: a choice of a hidden editor is not the row's value
    steps: [open: /lines.html, {see: stalled, near: Printer jam, timeout: 300ms}]
