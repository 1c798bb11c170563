vars: {times: 1, total: "${times}"}
steps:
  - repeat: ${times}
    steps: [click: Add]
  - remember: reached
    from: css=#count
  - expect_value: ${reached}
    equals: ${total}
