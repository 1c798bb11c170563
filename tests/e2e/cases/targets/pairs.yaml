tests:
  - name: labels and values in cells
    steps:
      - open: /pairs.html
      - {see: High, near: {target: Severity, within: Cells}}
      - {see: Low, near: {target: Priority, within: Cells}}
      - {not_see: Low, near: {target: Severity, within: Cells}}
      - {not_see: High, near: {target: Priority, within: Cells}}
      - {not_see: billing, near: {target: Resolution, within: Cells}}
      - {expect: beside=Severity, within: Cells, text: High}
      - {expect: beside=Priority, within: Cells, text: Low}
      - {expect: beside=Resolution, within: Cells, text: "", is: empty}
  - name: labels and values in headers
    steps:
      - open: /pairs.html
      - {see: High, near: {target: Severity, within: Headers}}
      - {see: Low, near: {target: Priority, within: Headers}}
      - {not_see: Low, near: {target: Severity, within: Headers}}
      - {not_see: High, near: {target: Priority, within: Headers}}
      - {not_see: billing, near: {target: Resolution, within: Headers}}
      - {expect: beside=Severity, within: Headers, text: High}
      - {expect: beside=Priority, within: Headers, text: Low}
      - {expect: beside=Resolution, within: Headers, text: "", is: empty}
  - name: labels and values in terms
    steps:
      - open: /pairs.html
      - {see: High, near: {target: Severity, within: Terms}}
      - {see: Low, near: {target: Priority, within: Terms}}
      - {not_see: Low, near: {target: Severity, within: Terms}}
      - {not_see: High, near: {target: Priority, within: Terms}}
      - {not_see: billing, near: {target: Resolution, within: Terms}}
      - {expect: beside=Severity, within: Terms, text: High}
      - {expect: beside=Priority, within: Terms, text: Low}
      - {expect: beside=Resolution, within: Terms, text: "", is: empty}
  - name: labels and values in bold
    steps:
      - open: /pairs.html
      - {see: High, near: {target: Severity, within: Bold}}
      - {see: Low, near: {target: Priority, within: Bold}}
      - {not_see: Low, near: {target: Severity, within: Bold}}
      - {not_see: High, near: {target: Priority, within: Bold}}
      - {not_see: billing, near: {target: Resolution, within: Bold}}
      - {expect: beside=Severity, within: Bold, text: High}
      - {expect: beside=Priority, within: Bold, text: Low}
      - {expect: beside=Resolution, within: Bold, text: "", is: empty}
  - name: labels and values in bare
    steps:
      - open: /pairs.html
      - {see: High, near: {target: Severity, within: Bare}}
      - {see: Low, near: {target: Priority, within: Bare}}
      - {not_see: Low, near: {target: Severity, within: Bare}}
      - {not_see: High, near: {target: Priority, within: Bare}}
      - {not_see: billing, near: {target: Resolution, within: Bare}}
      - {expect: beside=Severity, within: Bare, text: High}
      - {expect: beside=Priority, within: Bare, text: Low}
      - {expect: beside=Resolution, within: Bare, text: "", is: empty}
  - name: labels and values in paragraphs
    steps:
      - open: /pairs.html
      - {see: High, near: {target: Severity, within: Paragraphs}}
      - {see: Low, near: {target: Priority, within: Paragraphs}}
      - {not_see: Low, near: {target: Severity, within: Paragraphs}}
      - {not_see: High, near: {target: Priority, within: Paragraphs}}
      - {not_see: billing, near: {target: Resolution, within: Paragraphs}}
      - {expect: beside=Severity, within: Paragraphs, text: High}
      - {expect: beside=Priority, within: Paragraphs, text: Low}
      - {expect: beside=Resolution, within: Paragraphs, text: "", is: empty}
  - name: other values
    steps:
      - open: /pairs.html
      - {remember: status, from: beside=Status}
      - {expect_value: "${status}", equals: Review}
      - {expect: beside=Opened, text: "12:30 on Monday"}
      - {expect: beside=Owner, text: Ada}
      - {expect: beside=Total, text: "12.50"}
      - {expect: beside=Team, text: Support}
      - {see: Sold out, near: Emma}
      - click: beside=Status
      - expect_url: "#review"
  - name: values as fields
    steps:
      - open: /pairs.html
      - extract: parts
        each: section
        fields: {priority: beside=Priority, resolution: {css: beside=Resolution, optional: true}}
      - {expect_value: "${parts.0.priority} ${parts.3.priority} (${parts.3.resolution})", equals: Low Low ()}
      - extract: tickets
        fields: {link: {css: beside=Status, attribute: href}}
        follow: {url: link, fields: {owner: beside=Owner}}
      - {expect_value: "${tickets.0.owner}", equals: Ada}
  - name: a label that is remembered
    steps: [open: /pairs.html, {remember: team, from: Team}]
  - name: a label that is compared
    steps: [open: /pairs.html, {expect: Total, text: "12.50", timeout: 1s}]
  - name: a label as a selector
    steps: [open: /pairs.html, {extract: rows, fields: {owner: Owner}, timeout: 1s}]
  - name: the heading of a column
    steps: [open: /pairs.html, {expect: beside=Title, text: Author, timeout: 1s}]
