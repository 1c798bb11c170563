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
  - name: reading a cell by its column and row
    steps:
      - open: /columns.html
      - {expect: Author, near: Ulysses, text: Joyce}
      - {remember: price, from: {target: Price, near: Ulysses}}
      - {expect_value: "${price}", equals: On request}
      - {fill: Copies, near: Emma, with: "3"}
      - {expect: Copies, near: Emma, text: "3"}
      - {expect: Priority, near: Scanner, text: Low}
      - {expect: Edit, near: Scanner, is: empty}
      - {expect: Edit, near: Printer, attribute: href, equals: "#printer"}
      - {expect: Author, near: Title, text: Author}
  - name: a cell is not its heading
    steps: [open: /columns.html, {expect: Author, near: Emma, text: Author, timeout: 1s}]
