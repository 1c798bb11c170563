before:
  - open: /serving.html
tests:
  - name: a line tells which card is meant
    steps:
      - {click: Checkout, near: Spade}
      - see: got forge
      - {click: Wrap, near: Spade}
      - see: got gift
      - {click: Clear, near: Tub}
      - see: got viewed
  - name: a form that is laid out as a table
    steps: [{click: Save, near: Street}, see: got address, {click: Save, near: Width}, see: got sizes]
  - name: tables that list no records
    steps: [{click: Change, near: Owner}, see: got details, {click: Enter, near: Welcome}, see: got layout]
  - name: a row's menu at the end of the page
    steps: [{click: Actions, near: Cleo}, {click: Archive, near: Cleo}, see: got menu]
