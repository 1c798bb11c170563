tests:
  - name: words stand for their own field
    steps:
      - open: /labels.html
      - {fill: Summary, within: Table, with: x}
      - see: got summary
      - {fill: Title, within: Wiki, with: x}
      - see: got title
      - {fill: Summary, within: Boxes, with: x}
      - see: got summary
      - {fill: Phone, within: Own, with: x}
      - see: got phone
      - {fill: Summary, within: Terms, with: x}
      - see: got summary
      - {fill: Notes, within: Own, with: x}
      - see: got notes
      - {fill: Summary, within: Lines, with: x}
      - see: got summary
      - {fill: Nickname, within: Own, with: x}
      - see: got floating
      - {fill: Your town, within: Own, with: x}
      - see: got town
      - {fill: contains=Enter a detailed, within: Ticket, with: x}
      - see: got details
      - check: Pears
      - see: got pears
      - {fill: Price, with: x}
      - see: got price
      - {fill: Email, with: x}
      - see: got email
      - {select: Format, option: Markdown}
      - see: got format
  - name: a label with a value and no field, in table
    steps: [open: /labels.html, {fill: Version, within: Table, with: x, timeout: 1s}]
  - name: a label of a list, in table
    steps: [open: /labels.html, {fill: Severity, within: Table, with: x, timeout: 1s}]
  - name: a label with a value and no field, in boxes
    steps: [open: /labels.html, {fill: Version, within: Boxes, with: x, timeout: 1s}]
  - name: a label of a list, in boxes
    steps: [open: /labels.html, {fill: Severity, within: Boxes, with: x, timeout: 1s}]
  - name: a label with a value and no field, in terms
    steps: [open: /labels.html, {fill: Version, within: Terms, with: x, timeout: 1s}]
  - name: a label of a list, in terms
    steps: [open: /labels.html, {fill: Severity, within: Terms, with: x, timeout: 1s}]
  - name: a label with a value and no field, in lines
    steps: [open: /labels.html, {fill: Version, within: Lines, with: x, timeout: 1s}]
  - name: a label of a list, in lines
    steps: [open: /labels.html, {fill: Severity, within: Lines, with: x, timeout: 1s}]
  - name: a label with a value and no field, in paragraphs
    steps: [open: /labels.html, {fill: Version, within: Paragraphs, with: x, timeout: 1s}]
  - name: a label of a list, in paragraphs
    steps: [open: /labels.html, {fill: Severity, within: Paragraphs, with: x, timeout: 1s}]
  - name: the value of another row's field
    steps: [open: /labels.html, {expect: Version, within: Table, value: "", timeout: 1s}]
  - name: a label of a text field
    steps: [open: /labels.html, {select: Build, option: Wiki, timeout: 1s}]
  - name: a hint in a later row
    steps: [open: /labels.html, {select: Abandon this ticket, option: Wiki, timeout: 1s}]
  - name: a label that closes a text
    steps: [open: /labels.html, {fill: Format, with: x, timeout: 1s}]
  - name: one of several choices
    steps: [open: /labels.html, {check: Size, timeout: 1s}]
  - name: an option in place of its list
    steps: [open: /labels.html, {select: Markdown, option: Markdown, timeout: 1s}]
  - name: a field is described by its words
    steps: [open: /labels.html, {fill: Code, with: x, timeout: 1s}]
  - name: a long text is offered by its first words
    steps:
      - open: /labels.html
      - fill: Enter a detailed description
        with: x
        timeout: 1s
  - name: a box with words of its own
    steps: [open: /labels.html, {check: Plums, timeout: 1s}]
