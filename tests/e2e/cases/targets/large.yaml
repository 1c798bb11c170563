tests:
  - name: names that come and go on a large page
    steps:
      - open: /large.html
      - click: Add
      - {fill: Added, with: one}
      - click: Entitle
      - click: Titled
      - see: Pressed
      - click: Move
      - {fill: Inner, with: two}
      - {expect: Moved, value: one}
      - click: Flood
      - {fill: Last, with: three}
      - not_see: [Inner, Moved]
