tests:
  - name: words are seen in their own row, box or field, and not from the next
    steps:
      - open: /neighbours.html
      - {see: Poetry, near: Available tags}
      - {not_see: Poetry, near: Chosen tags}
      - {see: Sending, near: Outbox}
      - {not_see: Sending, near: Inbox}
      - {see: Paid, near: Moss}
      - {not_see: Paid, near: Fern}
      - {see: Toxic, near: Yew}
      - {not_see: Toxic, near: Oak}
      - {see: Required, near: Phone}
      - {not_see: Required, near: Email}
      - {see: Felled, near: Elm}
      - {not_see: Felled, near: Ash}
      - {see: Card refused, near: Order 2}
      - {not_see: Card refused, near: Order 1}
      - {see: for ever, near: Basic}
      - {not_see: for ever, near: Team}
  - name: words outside a list are near none of its rows
    steps:
      - open: /neighbours.html
      - {not_see: Overdue, near: Order 1}
      - {not_see: Overdue, near: Fern}
      - {not_see: Overdue, near: Oak}
      - {see: for ever, near: One}
      - {see: Overdue, near: Order 1, timeout: 1s}
  - name: a row whose name is in a field
    steps: [open: /neighbours.html, {click: Remove, near: Ann, timeout: 1s}]
  - name: a box whose name is in a field
    steps: [open: /neighbours.html, {click: Invite, near: Cleo, timeout: 1s}]
  - name: a quantity is no name, and a form's button is near all its fields
    steps: [open: /neighbours.html, {click: Add, near: Palm}, see: got palm, {click: Send, near: Email}, see: got send]
