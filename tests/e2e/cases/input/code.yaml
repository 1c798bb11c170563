tests:
  - name: boxes that move the focus on a timer
    steps: [{open: "/code.html?delay=30"}, {type: "112345", into: "css=span:first-child input"}, see: Code 112345]
  - name: slow boxes with no limit on their length
    steps: [{open: "/code.html?delay=200&unlimited"}, click: "css=span:first-child input", type: "112345", see: Code 112345]
