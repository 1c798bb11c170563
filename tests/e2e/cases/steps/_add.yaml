vars: {times: 1, total: "${times}"}
steps:
  - repeat: ${times}
    steps: [click: Add]
  - see: Count is ${total}
    timeout: 300ms
  - remember: reached
    from: css=#count
