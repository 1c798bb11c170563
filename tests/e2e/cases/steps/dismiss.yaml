dismiss: [No thanks, Accept all]
before: [open: /dismiss.html]
tests:
  - name: each time that it turns up
    steps: [click: Add, click: Add, see: Count is 2, not_see: We use cookies]
  - name: a step may click it itself
    steps: [click: Accept all, click: Add]
