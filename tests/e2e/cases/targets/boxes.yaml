tests:
  - name: hints and units stand between words and the field of their box
    steps:
      - open: /boxes.html
      - {fill: Website, with: x}
      - see: got website
      - {fill: Fax, with: x}
      - see: got fax
      - {fill: Price, with: x}
      - see: got price
      - {fill: Confirm, with: x}
      - see: got confirm
      - {fill: Phone, with: x}
      - see: got phone
      - {fill: Amount, with: x}
      - see: got amount
      - {fill: Moss, with: x}
      - see: got moss
      - check: Alerts
      - {expect: "css=#alerts", is: checked}
  - name: near reaches all of a card or form
    steps:
      - open: /boxes.html
      - {click: Buy, near: Team}
      - see: got team
      - {click: Edit, near: Card}
      - see: got card
      - {click: Send, near: Email}
      - see: got email
      - {see: Required, near: Town}
      - {not_see: Required, near: Street}
      - {see: Banned, near: cleo}
      - {not_see: Banned, near: dan}
  - name: a value on the line of its label
    steps: [open: /boxes.html, {fill: Version, with: x, timeout: 1s}]
  - name: a value under its label
    steps: [open: /boxes.html, {fill: Build, with: x, timeout: 1s}]
  - name: the button of another value
    steps: [open: /boxes.html, {click: Renew, near: Card, timeout: 1s}]
