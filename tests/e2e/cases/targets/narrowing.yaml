tests:
  - name: near
    steps:
      - open: /narrowing.html
      - {click: Refund, near: Ivy}
      - see: got ivy
      - {click: Statement, near: July}
      - see: got july
      - {see: Paid, near: Fern}
      - {not_see: Paid, near: Moss}
  - name: never the neighbouring row's
    steps: [open: /narrowing.html, {click: Refund, near: Moss, timeout: 1s}]
  - name: never the neighbouring row's box
    steps:
      - open: /narrowing.html
      - check: Water the plants
      - see: got water
      - {check: Feed the cat, timeout: 1s}
  - name: within
    steps:
      - open: /narrowing.html
      - {click: Visit, within: South}
      - see: got south
      - {click: Visit, within: North}
      - see: got north
      - {click: Sail, within: North}
      - see: got coast
      - {click: Submit, within: Callback}
      - see: got call
      - {fill: , role: textbox, within: Newsletter, with: x}
      - {expect: Address, value: x}
  - name: a missing part proves nothing
    steps: [open: /narrowing.html, {not_see: Paid, within: Nowhere, timeout: 1s}]
  - name: nth, one address and the form just filled
    steps:
      - open: /narrowing.html
      - {click: Refund, nth: last}
      - see: got ivy
      - click: Terms
      - see: got terms
      - {fill: Phone, with: "5"}
      - click: Submit
      - see: got call
  - name: several
    steps: [open: /narrowing.html, click: Refund]
  - name: links to nowhere are several
    steps: [open: /narrowing.html, click: Statement]
  - name: modal
    steps:
      - open: /narrowing.html
      - click: Leave
      - not_see: Fern
      - {click: Leave, within: "Really?"}
      - see: [got inner, Fern]
      - click: Leave
      - {click: Terms, timeout: 1s}
