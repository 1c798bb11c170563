settle_timeout: 200ms
tests:
  - name: a check waits for the answer
    steps: [open: /late.html, click: Save, {not_see: Refused, timeout: 3s}]
  - name: an action does not
    steps: [open: /late.html, click: Save, click: Copy, see: Copied]
  - name: frozen
    steps: [open: /late.html, click: Freeze, {see: Thawed, timeout: 1s}]
  - name: error status
    steps: [{open: "/answer?status=404", status: 404}, open: "/answer?status=410&body="]
  - name: no page
    steps: [open: "/answer?status=204"]
  - name: optional
    steps: [open: /late.html, {click: Survey, optional: true, timeout: 5m}, {see: Survey, optional: true, timeout: 5m}]
