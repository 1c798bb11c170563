steps:
  - open: /slow-answer.html
  - click: Check stock
  - see: 3 ferns left
