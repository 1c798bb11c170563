tests:
  - name: a cell by its column and row
    steps:
      - open: /columns.html
      - {fill: Price, near: Walden, with: "4"}
      - see: got price-walden
      - {fill: Copies, near: Ulysses, with: "2"}
      - see: got copies-ulysses
      - {check: Sold out, near: Emma}
      - see: got out-emma
  - name: a row with no field in that column
    steps: [open: /columns.html, {fill: Price, near: Ulysses, with: "4", timeout: 1s}]
  - name: an option of a list box
    steps: [open: /columns.html, double_click: Poetry, see: twice option]
