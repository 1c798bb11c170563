tests:
  - name: whole words
    steps:
      - open: /seeing.html
      - see: ["1,250.75", 13 plants, "Total:", Balance 42, Left right, 完了, "-4.24", "9"]
      - not_see: ["250.75", "1,250", 3 plants, paid, Don, "4.24"]
  - name: what is shown
    steps:
      - open: /seeing.html
      - see: [Scrolled off, Escaped, Large, Type here, A fern]
      - not_see: [Clear glass, Clear ink, Far away, Drawer, Cut off, Folded, away from, Small, Typed words, Your note]
  - name: expect
    steps:
      - open: /seeing.html?a=b c#top
      - {expect: css=li, texts: [One, Three], count: 2}
      - {expect: Size, value: Large}
      - {expect: Size, value: l}
      - {expect: Note, value: Typed words, is: enabled}
      - {expect: Blank, is: disabled}
      - {expect: "css=#nothing", is: empty}
      - {expect: Away, attribute: href, equals: "/x?y=1"}
      - {expect: contains=Total, matches: '\d+ plants'}
      - {expect_title: , equals: Spring sale}
      - expect_url: /seeing.html
      - expect_url: a=b c
      - {expect_url: , equals: "/seeing.html?a=b%20c#top"}
  - name: part of a segment
    steps: [open: /seeing.html, {expect_url: /seeing, timeout: 1s}]
  - name: the root alone
    steps: [open: /seeing.html, {expect_url: /, timeout: 1s}]
  - name: capitals
    steps: [open: /seeing.html, {expect: css=li, nth: 1, text: one, timeout: 1s}]
  - name: too few texts
    steps: [open: /seeing.html, {expect: css=li, texts: [One], timeout: 1s}]
  - name: still there
    steps: [open: /seeing.html, {not_see: Balance, timeout: 1s}]
  - name: a typographic minus
    steps:
      - open: /seeing.html
      - see: ["-180", "−180", "−4.24"]
      - not_see: "180"
      - {expect: contains=Change, contains: "−180"}
  - name: text that a style sheet draws
    steps:
      - open: /seeing.html
      - see: [(69 bytes), "-180 69 bytes", "-180 (69 bytes) cur | prev", Due by Friday]
      - not_see: ["[69 bytes]", (69), Friday at noon]
  - name: words outside the part
    steps: [open: /seeing.html, {see: Ask, within: Steps, timeout: 1s}]
  - name: the value of a field
    steps: [open: /seeing.html, {see: Typed words, timeout: 1s}]
  - name: part of the value of a field
    steps: [open: /seeing.html, {expect: Source, contains: Version 6}, {see: Version 6, timeout: 1s}]
