steps:
  - open: /misspelt-target.html
  - click: Sign on
    timeout: 1s
