tests:
  - name: words that a style sheet draws in full
    steps:
      - open: /drawn.html
      - see: [Price, Price 12, On offer, Two lines, By variable, Last few, New words, On the host, In the shadow, Adopted words, Runs over]
      - {see: Sold out, near: Fern}
      - {not_see: Sold out, near: Moss}
  - name: words that a style sheet has and does not show
    steps:
      - open: /drawn.html
      - not_see: [Never used, Faded tip, Shrunk tip, Far off, One pixel, warning, Spoken only, Folded away, Old words, On off]
      - not_see: [No height, Shrunk badge, Pushed aside]
  - name: drawn words that should be gone
    steps: [open: /drawn.html, {not_see: On offer, timeout: 1s}]
  - name: a sheet of another origin
    steps: [open: /drawn-elsewhere.html, see: Sold out, not_see: In stock]
