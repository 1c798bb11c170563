tests:
  - name: by the frame's name
    steps:
      - open: /frames.html
      - {fill: Code, with: A1}
      - {click: Apply, within: Coupon}
      - see: Code is A1
      - not_see: Only hidden
  - name: through another site, scaled and below the fold
    steps:
      - open: /frames.html
      - {type: B2, into: Deep code}
      - press: Backspace
      - {click: Apply, within: Far}
      - see: Deep code is B
  - name: frames with no scripts or no address
    steps:
      - open: /frames.html
      - check: No scripts here
      - {expect: No scripts here, is: checked}
      - click: Written
      - see: Pressed in writing
  - name: shadow roots
    steps:
      - open: /frames.html
      - see: Slotted and shadow
      - {fill: Inside, with: x}
      - click: Declared
      - see: Pressed at birth
  - name: several across frames
    steps: [open: /frames.html, click: Apply]
