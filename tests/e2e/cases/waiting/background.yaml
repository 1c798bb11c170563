# Whatever of this page were taken for work would hold a step up until its timeout, and leave a note.
timeout: 10m
settle_timeout: 10m
steps:
  - open: /background.html
  - for_each: [1, 2, 3]
    steps:
      - click: contains=Count
      - {expect: css=button, texts: "Count ${item}"}
