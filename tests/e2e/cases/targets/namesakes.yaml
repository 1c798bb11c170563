before:
  - open: /namesakes.html
tests:
  - name: a label beats a mention of it
    steps:
      - {see: In Progress, near: Status}
      - {not_see: New, near: Status}
      - {see: Maria, near: Owner}
      - {not_see: Ann, near: Owner}
  - name: a mention serves where there is no label
    steps: [{see: Printer, near: Subject}]
  - name: a stressed word still names the row to act in
    steps: [{click: Remove, near: Fern}, see: Fern is gone]
  - name: a file field beats a link to another page
    steps: [{upload: Files, file: namesakes.html}, see: got namesakes.html]
  - name: the browser's own button
    steps: [{upload: Choose Files, file: namesakes.html}, see: got namesakes.html]
  - name: a box after a field has words of its own
    steps: [fill_form: {Notes: Mine now}, {expect: css=#notes, value: Mine now}]
