tests:
  - name: buttons and keys
    steps:
      - open: /pointer.html
      - click: Press
      - {click: Press, holding: Shift}
      - right_click: Press
      - double_click: Press
      - hover: Tools
      - click: Hammer
      - {expect: "css=#said", text: Log one one+shift menu one one two tool}
  - name: clear of a fixed bar
    steps:
      - open: /pointer.html
      - click: Far down
      - click: Press
      - scroll: bottom
      - {expect: "css=#said", text: Log far one bottom}
  - name: exactly one click, whatever comes between
    steps:
      - open: /pointer.html
      - click: Fickle
      - click: Shy
      - {fill: Email, with: x}
      - click: Join
      - click: Unlock
      - click: Late
      - wait: settled
      - {expect: "css=#said", text: Log redrawn shy joined late}
  - name: drag
    steps:
      - open: /pointer.html
      - {drag: Card, to: Done}
      - {drag: Knob, to: Slot}
      - {expect: "css=#said", text: Log card dropped knob dropped}
  - name: disabled
    steps: [open: /pointer.html, {click: Locked, timeout: 1s}]
  - name: covered
    steps: [open: /pointer.html, {click: Buried, timeout: 1s}]
