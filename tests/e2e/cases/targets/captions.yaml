tests:
  - name: ways to hide text
    steps: [open: /captions.html, not_see: [Wiped, Rolled up, Filtered, Inkless, Folded]]
  - name: a body that scrolls, and a modal that is closed
    steps: [open: /captions.html, click: Like, see: At the top]
  - name: decoration
    steps: [open: /captions.html, click: English, click: Onward, click: Open, {fill: Name, with: Ada}]
  - name: what looks pressable beats plain text
    steps: [open: /captions.html, click: Save, see: Saved]
  - name: part of a home-made button
    steps: [open: /captions.html, {click: Delete, timeout: 1s}]
  - name: part of a flex row
    steps: [open: /captions.html, {click: Close, timeout: 1s}]
  - name: a shadow root declared later
    steps: [open: /captions.html, click: Add, see: Declared]
  - name: a link beats a box
    steps: [open: /captions.html, click: Ferns, expect_url: "#ferns"]
  - name: a field that listens for keys alone
    steps: [open: /captions.html, {fill: Filter, with: moss}, see: Filtered by moss]
