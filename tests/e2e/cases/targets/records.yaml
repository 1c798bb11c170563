before:
  - open: /records.html
tests:
  - name: a row's own action
    steps:
      - hover: Ticket 34
      - {click: Trash, near: Ticket 34}
      - see: got trash 34
      - {expect: Settings, near: Ticket 34, count: 0}
      - {expect: css=table, near: Ticket 34, count: 1}
  - name: a filter does not stand for a hidden action
    steps: [{click: Trash, near: Ticket 34, timeout: 1s}]
  - name: a filter does not stand for a renamed action
    steps: [hover: Ticket 35, {click: Trash, near: Ticket 35, timeout: 1s}]
  - name: a link of the page
    steps: [{click: Settings, near: Ticket 35, timeout: 1s}]
  - name: a heading that sorts
    steps: [{click: Date, near: Ticket 35, timeout: 1s}]
  - name: a button for all ticked rows
    steps: [{expect: Apply, near: Ticket 35, is: enabled, timeout: 1s}]
  - name: a box above the table
    steps: [{check: Urgent, near: Ticket 35, timeout: 1s}]
  - name: a list without columns
    steps: [{click: Settings, near: Ada, timeout: 1s}]
  - name: a slip in an action
    steps: [hover: Ticket 35, {click: Discrad, near: Ticket 35, timeout: 1s}]
  - name: a slip in a column
    steps: [{expect: Category, near: Ticket 35, text: Screens, timeout: 1s}]
  - name: hidden under the pointer too
    steps: [hover: Ticket 34, {click: Restore, near: Ticket 34, timeout: 1s}]
  - name: the hovered row lacks what the others hide
    steps: [hover: Ticket 34, {click: Discard, timeout: 1s}]
  - name: a missing record
    steps: [{click: Ticket 44, timeout: 1s}]
  - name: near a missing record
    steps: [{not_see: Closed, near: Ticket 44, timeout: 1s}]
